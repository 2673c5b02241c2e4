/**
 * Wraps work whose input keeps changing, such as screening what is being typed. The function returned
 * asks for a run. Runs never overlap or queue up, and `show` gets only an outcome that no later request
 * has overtaken.
 */
export function latestOnly<T>(
  work: () => Promise<T>,
  show: (outcome: PromiseSettledResult<T>) => void,
): () => Promise<void> {
  let running = false;
  let overtaken = false;
  return async () => {
    overtaken = running;
    if (running) return;
    running = true;
    let outcome: PromiseSettledResult<T>;
    do {
      overtaken = false;
      [outcome] = await Promise.allSettled([work()]);
    } while (overtaken);
    running = false;
    show(outcome);
  };
}
