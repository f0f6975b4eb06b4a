// Runs MathJax, away from the page and its thread. Its TeX font is whole in this file, so nothing more is fetched.
import { liteAdaptor } from '@mathjax/src/js/adaptors/liteAdaptor.js';
import { RegisterHTMLHandler } from '@mathjax/src/js/handlers/html.js';
import { TeX } from '@mathjax/src/js/input/tex.js';
import '@mathjax/src/js/input/tex/ams/AmsConfiguration.js';
import '@mathjax/src/js/input/tex/boldsymbol/BoldsymbolConfiguration.js';
import '@mathjax/src/js/input/tex/braket/BraketConfiguration.js';
import '@mathjax/src/js/input/tex/cancel/CancelConfiguration.js';
import '@mathjax/src/js/input/tex/color/ColorConfiguration.js';
import '@mathjax/src/js/input/tex/mathtools/MathtoolsConfiguration.js';
import '@mathjax/src/js/input/tex/newcommand/NewcommandConfiguration.js';
import '@mathjax/src/js/input/tex/textmacros/TextMacrosConfiguration.js';
import { mathjax } from '@mathjax/src/js/mathjax.js';
import { SVG } from '@mathjax/src/js/output/svg.js';

const PACKAGES = ['base', 'ams', 'boldsymbol', 'braket', 'cancel', 'color', 'mathtools', 'newcommand', 'textmacros'];
/** In CSS pixels, for text of 16. */
const EM = 18;
/** MathJax draws a thousand units to the em. */
const PIXELS_PER_UNIT = EM / 1000;
/** Some letters reach beyond their boxes. */
const MARGIN = 1;
const MAX_PIXELS = 8000;

const adaptor = liteAdaptor({ fontSize: EM });
RegisterHTMLHandler(adaptor);
const output = new SVG({ fontCache: 'none', linebreaks: { inline: false } });

/** @param {MathsRequest} request @returns {DiagramAnswer} */
function typeset({ source, display }) {
  try {
    // A new parser each time, so that no formula's macros or labels reach another.
    const input = new TeX({
      packages: PACKAGES,
      formatError(/** @type {unknown} */ _, /** @type {Error} */ error) {
        throw error;
      },
    });
    const page = mathjax.document('', { InputJax: input, OutputJax: output });
    const svg = adaptor.tags(page.convert(source, { display, em: EM, ex: EM * output.font.params.x_height }), 'svg')[0];
    // A formula with a number is as wide as its line, and its box is given apart.
    const box = adaptor.getAttribute(svg, 'viewBox') ?? adaptor.getAttribute(svg, 'data-mjx-viewBox');
    const [, top, across, down] = box.split(' ').map((/** @type {string} */ units) => Number(units) * PIXELS_PER_UNIT);
    const rise = Math.ceil(-top) + MARGIN;
    const depth = Math.ceil(top + down) + MARGIN;
    const [width, height] = [Math.ceil(across) + 2 * MARGIN, rise + depth];
    if (!(across > 0 && Math.max(width, height) < MAX_PIXELS)) return { failure: 'It is empty or too large.' };
    for (const [name, value] of Object.entries({ x: MARGIN, y: rise + top, width: across, height: down, overflow: 'visible' }))
      adaptor.setAttribute(svg, name, value);
    adaptor.removeAttribute(svg, 'style');
    const sized = `<svg xmlns="http://www.w3.org/2000/svg" width="${width}" height="${height}" viewBox="0 0 ${width} ${height}" font-size="${EM}">`;
    // The lines of a table have no stroke but MathJax's style sheet, which an image lacks.
    const style = '<style>[data-line],[data-frame]{stroke-width:70px;fill:none}svg svg{overflow:visible}</style>';
    return { svg: `${sized}${style}${adaptor.serializeXML(svg)}</svg>`, labels: source, width, height, depth };
  } catch (error) {
    return { failure: /** @type {Error} */ (error).message };
  }
}

addEventListener('message', ({ data }) => {
  postMessage('started');
  postMessage(typeset(data));
});
