/** The oldest browsers that have all that the page uses. `:has()` needs this Firefox, and wasm SIMD this Safari. */
const OLDEST = { chrome: "111", firefox: "121", safari: "16.4" };

export const BUILD_TARGETS = Object.entries(OLDEST).map(([name, version]) => name + version);
export const BROWSERS = `Chrome or Edge ${OLDEST.chrome}, Firefox ${OLDEST.firefox} or Safari ${OLDEST.safari}, or later`;
