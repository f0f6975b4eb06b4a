// The peer's session: kept in IndexedDB, read from its end a page at a time, and continued over a socket.

const PAGE = 100;

const settled = (request) =>
  new Promise((resolve, reject) => Object.assign(request, { onsuccess: () => resolve(request.result), onerror: reject }));

/** A value for `useSyncExternalStore`. */
function observable(value) {
  const watchers = new Set();
  return {
    get: () => value,
    set(next) {
      value = next;
      for (const watcher of watchers) watcher();
    },
    watch(watcher) {
      watchers.add(watcher);
      return () => watchers.delete(watcher);
    },
  };
}

export async function openSession(name) {
  const opening = indexedDB.open(name);
  opening.onupgradeneeded = () => opening.result.createObjectStore('messages');
  const database = await settled(opening);
  const table = (mode) => database.transaction('messages', mode).objectStore('messages');
  const pageBefore = (end) => settled(table().getAll(IDBKeyRange.bound(end - PAGE, end, false, true)));

  async function countStored() {
    const last = await settled(table().openKeyCursor(null, 'prev'));
    if (last) return last.key + 1;
    const all = await (await fetch(`/sessions/${name}`)).json();
    const filled = table('readwrite');
    all.forEach((message, index) => filled.put(message, index));
    return all.length;
  }

  const count = await countStored();
  const newest = await pageBefore(count);
  const history = observable({ messages: newest, first: count - newest.length, isReplying: false });
  const reply = observable('');
  let isReading = false;

  function append(message, isReplying) {
    const { messages, first } = history.get();
    table('readwrite').put(message, first + messages.length);
    reply.set('');
    history.set({ messages: [...messages, message], first, isReplying });
  }

  const socket = new WebSocket(`ws://${location.host}`);
  socket.onmessage = ({ data }) => {
    const { event_type: type, data: fields } = JSON.parse(data).payload;
    if (type === 'brainstorm_text') reply.set(reply.get() + fields.text);
    else append({ role: 'assistant', text: reply.get() }, false);
  };

  return {
    name,
    history: history.get,
    watchHistory: history.watch,
    reply: reply.get,
    watchReply: reply.watch,
    send(text) {
      socket.send(text);
      append({ role: 'user', text }, true);
    },
    async readEarlier() {
      if (isReading || history.get().first === 0) return;
      isReading = true;
      const earlier = await pageBefore(history.get().first);
      isReading = false;
      const now = history.get();
      history.set({ ...now, messages: [...earlier, ...now.messages], first: now.first - earlier.length });
    },
  };
}
