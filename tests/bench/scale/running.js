// How the benchmarks of sizes and of limits run one piece of work.

/** Fails once `ms` have passed. The signal tells `work` so. */
export function capped(work, ms) {
  const signal = AbortSignal.timeout(ms);
  const late = new Promise((_, reject) => signal.addEventListener('abort', () => reject(new Error(`not done in ${ms / 1000} s`))));
  return Promise.race([work(signal), late]);
}
