// A long log arrives event by event, and a transaction for each would keep the page busy for minutes.

/** @typedef {[key: string, value: string][]} Entries */

/** With so many writes under way, the store is falling behind. */
const MOST_UNDER_WAY = 8;
const MOST_HELD_ENTRIES = 500;

/** The relay can give it again, so a page that closes before it is written loses nothing. @param {Entries[0]} entry */
const isCopy = ([key, value]) => value !== '' && (key.startsWith('log/') || key.startsWith('index/session/'));

/** Keeps the order of writes. Each starts at once, but for copies while the store is behind, which go together. */
export class WriteBatcher {
  #write;
  #underWay = 0;
  /** @type {Entries} */
  #held = [];
  /** @type {((done: Promise<boolean>) => void)[]} */
  #waiting = [];

  /** @param {(entries: Entries) => Promise<boolean>} write */
  constructor(write) {
    this.#write = write;
  }

  /** @param {Entries} entries @returns {Promise<boolean>} whether they went through */
  add(entries) {
    const isBehind = this.#underWay >= MOST_UNDER_WAY || this.#waiting.length > 0;
    for (const entry of entries) this.#held.push(entry);
    const done = new Promise((settle) => this.#waiting.push(settle));
    if (!isBehind || this.#held.length >= MOST_HELD_ENTRIES || !entries.every(isCopy)) this.flush();
    return done;
  }

  /** Starts what is held, so that a read which follows finds it. */
  flush() {
    if (this.#waiting.length === 0) return;
    this.#underWay += 1;
    const done = this.#write(this.#held.splice(0));
    for (const settle of this.#waiting.splice(0)) settle(done);
    void done.then(() => --this.#underWay === 0 && this.flush());
  }
}
