// A small project in git, and a design that cites it.
import { Repository } from './repository.js';

export const BOOKING = `"""Bookings."""

MAX_NIGHTS = 14


def book(berth, night):
    hold_night(berth, night)
    return berth


def hold_night(berth, night):
    return f"{berth} is held for {night}"


def refund_berth(berth):
    return 0
`;

export const FILES = {
  'berths/booking.py': BOOKING,
  'berths/fees/rates.py': 'def refund_berth(berth):\n    return 1\n',
  '.gitignore': 'local/\n',
  '.env': 'HARBOUR_KEY=sk-seagull-0123456789\n',
  'local/notes.py': 'def hidden_helper():\n    pass\n',
};

export const HOLDS = `# Holds

\`book()\` calls \`hold_night()\`, up to \`MAX_NIGHTS\` times. All of it is in \`berths/\`.

To cancel, \`refund_bert()\` pays back, as \`refund_berth()\` does.

We add \`expire_waiting_list()\` and \`berths/queue.py\`.
`;

/** Commits the relay's project, and opens `HOLDS` from it in a session. */
export async function openHolds(relay, session, text = HOLDS) {
  const repository = new Repository(relay.project);
  repository.git('init', '-q');
  const base = repository.commit('Start', { ...FILES, 'docs/holds.md': text });
  await session.command('open_document', { path: 'docs/holds.md' });
  const [document] = (await session.get()).artifacts;
  const rename = () => repository.commit('Say keep', { 'berths/booking.py': BOOKING.replaceAll('hold_night', 'keep_night') });
  const handOff = async () => {
    await session.command('skip_review', { artifact_id: document.id });
    return (await relay.ok('POST', `${session.path}/handoff`, { artifact_path: document.path })).workflow_id;
  };
  return { repository, base, document, rename, handOff };
}
