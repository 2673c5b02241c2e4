// Values that web/build/assemble.js compiles in.

/** The bundled code of the screening worker. */
declare const WORKER_SOURCE: string;

/** A hash of the wasm core. */
declare const CORE_HASH: string;

/** Whether this is the hosted build rather than the single file. */
declare const HOSTED: boolean;
