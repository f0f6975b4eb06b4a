// Documents of several shapes. Each has "No. N:" once for every N from 0, so that an edit or a comment can name a place.
import { sections } from '../ui/content.js';

function textOf(bytes, piece, start = '') {
  const pieces = [start];
  for (let size = 0; size < bytes; size += Buffer.byteLength(pieces.at(-1))) pieces.push(piece(pieces.length - 1));
  return pieces.join('');
}

export const place = (index) => `No. ${index}:`;
export const placesIn = (text) => text.match(/No\. \d+:/g).length;

export const TEXTS = {
  design: (bytes) => textOf(bytes, (index) => `${place(index)} a part.\n\n${sections(1, index)}`),
  checklist: (bytes) => textOf(bytes, (index) => `${index % 4 ? '  ' : ''}- [${index % 3 ? ' ' : 'x'}] ${place(index)} check the \`moorings\` of berth ${index % 97}\n`),
  table: (bytes) => textOf(bytes, (index) => `| ${place(index)} berth | ${index % 13} m | **open** until ${index % 24}:00 |\n`, '| Berth | Depth | Hours |\n|---|---|---|\n'),
  'one line': (bytes) => textOf(bytes, (index) => `${place(index)} a boat leaves on the **morning** tide, and is back by \`dusk\`. 潮水退了。`),
  Chinese: (bytes) => textOf(bytes, (index) => `${place(index)} 她在第${index}夜回到渡口，无人认得她。船夫说：“潮水退了，明早再走。”她没有回答，只把灯笼挂在桅杆上。\n\n`),
};
