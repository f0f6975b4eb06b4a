/** Gives `work` the `after` of a test, which the tests' helpers ask for. What was set up last is cleaned up first. */
export async function withCleanUp(work) {
  const cleanUps = [];
  try {
    return await work({ after: (cleanUp) => cleanUps.unshift(cleanUp) });
  } finally {
    for (const cleanUp of cleanUps) await cleanUp();
  }
}
