// Runs Mermaid, away from the page and its thread.
import mermaid from 'mermaid';

const MAX_LABELS_LENGTH = 600;
const ENTITIES = /** @type {Record<string, string>} */ ({ lt: '<', gt: '>', quot: '"', apos: "'", amp: '&' });

/** The words in a picture, for those who cannot see it. @param {string} svg */
function labelsOf(svg) {
  const text = svg.replace(/<style[^]*?<\/style>|<[^>]*>/g, ' ').replace(/&(\w+);/g, (_, name) => ENTITIES[name] ?? ' ');
  return text.replace(/\s+/g, ' ').trim().slice(0, MAX_LABELS_LENGTH);
}

/** @param {DiagramRequest} request @returns {Promise<DiagramAnswer>} */
async function render({ source, dark }) {
  try {
    mermaid.initialize({ securityLevel: 'strict', theme: dark ? 'dark' : 'default' });
    const { svg, width, height } = await mermaid.render('diagram', source);
    // An image needs a size of its own.
    const sized = svg.replace(/<svg[^>]*>/, (tag) =>
      tag.replace(/ (width|height)="[^"]*"/g, '').replace('<svg', `<svg width="${width}" height="${height}"`),
    );
    return { svg: sized, labels: labelsOf(svg), width, height };
  } catch (error) {
    const { message, code } = /** @type {Error & {code?: string}} */ (error);
    // The later lines quote the source, as does the end of that one.
    return { failure: message.split(code === 'UNSUPPORTED_DIAGRAM' ? / matching |\n/ : '\n')[0] };
  }
}

addEventListener('message', async ({ data }) => {
  postMessage('started');
  postMessage(await render(data));
});
