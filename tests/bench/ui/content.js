// The conversation that both apps are given: seeded, so that every run sees the same.

const WORDS = `the a of to and in that for with when each every before after so but it its not only once
  ferry harbour timetable passenger booking ticket crossing tide berth cargo schedule cache request queue retry
  server client record version index budget limit failure notice draft review decision option cost delay
  keeps sends reads writes holds waits returns changes needs shows stores checks drops joins follows avoids
  late early whole small stale local shared simple second daily safe slow quick open closed likely`.split(/\s+/);

function writer(seed) {
  const below = (bound) => (seed = (Math.imul(seed, 1664525) + 1013904223) >>> 0) % 1009 % bound;
  const some = (least, most, make) => Array.from({ length: least + below(most - least + 1) }, (_, index) => make(index));
  const word = () => WORDS[below(WORDS.length)];
  const phrase = (least, most) => some(least, most, word).join(' ');
  const capital = (text) => text[0].toUpperCase() + text.slice(1);
  const marked = () => [`**${phrase(1, 3)}**`, `\`${word()}_${word()}\``, `*${word()}*`, `[${phrase(2, 3)}](https://example.com/${word()})`];
  const sentence = () => `${capital(phrase(4, 9))} ${marked()[below(8)] ?? word()} ${phrase(2, 7)}.`;
  const paragraph = () => some(2, 4, sentence).join(' ');
  const list = () => some(3, 5, () => `- ${sentence()}`).join('\n');
  const steps = () => some(3, 5, (index) => `${index + 1}. ${sentence()}`).join('\n');
  const statement = () => `  const ${word()}_${below(9)} = await ${word()}.get('${word()}', ${below(100)});`;
  const code = () => ['```js', `async function load_${word()}() {`, ...some(3, 8, statement), '}', '```'].join('\n');
  const row = () => `| ${capital(word())} | ${phrase(2, 5)} | ${below(900)} ms |`;
  const table = () => ['| Option | Effect | Delay |', '|---|---|---|', ...some(3, 5, row)].join('\n');
  return {
    question: () => `${capital(phrase(8, 24))}?`,
    section: (index, title = capital(phrase(2, 5))) =>
      [`## ${title}`, paragraph(), [list, code, steps, table][index % 4](), paragraph()].join('\n\n'),
  };
}

export const labelOf = (number) => `Message ${number}:`;

/** Questions and replies in turn, each of which starts with its label. A reply is a section of a design. */
export function conversation(count) {
  return Array.from({ length: count }, (_, index) => {
    // Counted from the end, so that sessions of any length end alike.
    const back = count - index;
    const { question, section } = writer(back);
    return index % 2 === 0
      ? { role: 'user', text: `${labelOf(index + 1)} ${question()}` }
      : { role: 'assistant', text: section(back >> 1, `${labelOf(index + 1)} the options`) };
  });
}

/** Whole sections, at least `bytes` long together. */
export function sections(bytes, seed) {
  const { section } = writer(seed);
  let text = '';
  for (let index = 0; text.length < bytes; ++index) text += `${section(index)}\n\n`;
  return text;
}
