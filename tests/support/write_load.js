// People who write as fast as the relay lets them, and remember what it has told them is stored.
import assert from 'node:assert/strict';
import { randomUUID } from 'node:crypto';

const body = (n) => `# Tides\n\n${'Boats leave at dawn. 潮声🌊\n'.repeat(100)}Edit ${n}.\n`;

export class Writer {
  /** `{ command, seq }` for each command that was answered with success. */
  acknowledged = [];
  /** The command that was refused, or got no answer. */
  open;

  static async start(relay) {
    const session = await relay.createSession();
    const document = await session.addDocument(`Tides ${session.id.slice(0, 8)}`, body(0));
    return Object.assign(new Writer(), { relay, session, document, base: document.head });
  }

  #next() {
    const n = this.acknowledged.length + 1;
    return [
      { type: 'send_message', content: `Message ${n}` },
      { type: 'edit', artifact_id: this.document.id, base: this.base, body: body(n) },
      { type: 'add_ideas', ideas: [{ title: `Idea ${n}`, body: body(n) }] },
    ][n % 3];
  }

  /** Sends the open command again, or else a new one. Gives the answer, if one came. */
  async write() {
    const command = (this.open ??= { id: randomUUID(), ...this.#next() });
    const answer = await this.session.post('commands', command).catch(() => undefined);
    if (!(answer?.status < 300)) return answer;
    this.acknowledged.push({ command, seq: answer.body.seq });
    if (command.type === 'edit') this.base = command.id;
    this.open = undefined;
    return answer;
  }

  /** Gives the answer that was no success, if one came. */
  async writeUntilFailure() {
    for (;;) {
      const answer = await this.write();
      if (this.open) return answer;
    }
  }

  /** Each acknowledged command must be in the log once, where it was said to be, and show in the session. Gives the log. */
  async assertNothingLost() {
    const log = [];
    for (let page; (page = await this.session.events(log.length)).length > 0; ) log.push(...page);
    assert(log.every(({ seq }, index) => seq === index + 1), 'the log has no gap');
    const { messages, ideas } = await this.session.get();
    const { versions } = await this.session.lineage(this.document);
    for (const { command, seq } of this.acknowledged) {
      assert.equal(log.findLast(({ command_id }) => command_id === command.id)?.seq, seq);
      const shown = {
        send_message: () => messages.filter(({ content }) => content === command.content),
        edit: () => versions.filter(({ id, body }) => id === command.id && body === command.body),
        add_ideas: () => ideas.filter(({ title }) => title === command.ideas[0].title),
      };
      assert.equal(shown[command.type]().length, 1, `${command.type} at ${seq}`);
    }
    return log;
  }

  async assertFileHoldsHead() {
    const { head, versions } = await this.session.lineage(this.document);
    assert.equal(this.relay.read(this.document.path), versions.find(({ id }) => id === head).body);
  }
}
