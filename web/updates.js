// Installs the service worker, and tells the client when a new build of the app is waiting.

/** Missing on a page that is served over plain HTTP from another machine. */
const workers = /** @type {ServiceWorkerContainer | undefined} */ (navigator.serviceWorker);

/** @param {ServiceWorker} waiting */
function switchTo(waiting) {
  workers?.addEventListener('controllerchange', () => location.reload());
  waiting.postMessage('take over');
}

/** Loading the page is also a way to choose the new build. @returns {Promise<boolean>} whether it is being loaded */
export async function loadWaitingBuild() {
  const waiting = workers?.controller && (await workers.getRegistration())?.waiting;
  if (waiting) switchTo(waiting);
  return Boolean(waiting);
}

/** @param {Notify} notify @param {Promise<unknown>} shown The worker is not looked at before it. */
export function updateBridge(notify, shown) {
  /** @type {ServiceWorkerRegistration | undefined} */
  let registration;
  return {
    /** @param {number} listener */
    watchForUpdate(listener) {
      let controlled = Boolean(workers?.controller);
      // Another tab has chosen the new build.
      workers?.addEventListener('controllerchange', () => (controlled ? notify(listener) : (controlled = true)));
      /** @param {ServiceWorkerRegistration} registered */
      const watch = (registered) => {
        registration = registered;
        const tell = () => controlled && registered.waiting && notify(listener);
        registered.onupdatefound = () => registered.installing?.addEventListener('statechange', tell);
        registered.installing?.addEventListener('statechange', tell);
        tell();
      };
      if (workers) shown.then(() => workers.register('service_worker.js')).then(watch, () => {});
    },
    checkForUpdate: () => void registration?.update().catch(() => {}),
    applyUpdate: () => (registration?.waiting ? switchTo(registration.waiting) : location.reload()),
  };
}
