import { MathJaxTexFont } from '@mathjax/mathjax-tex-font/js/svg.js';
import { LiteElement } from '@mathjax/src/js/adaptors/lite/Element.js';
import { liteAdaptor } from '@mathjax/src/js/adaptors/liteAdaptor.js';
import { RegisterHTMLHandler } from '@mathjax/src/js/handlers/html.js';
import { TeX } from '@mathjax/src/js/input/tex.js';
import '@mathjax/src/js/input/tex/ams/AmsConfiguration.js';
import { mathjax } from '@mathjax/src/js/mathjax.js';
import { SVG } from '@mathjax/src/js/output/svg.js';
import type { Formula, Matrix, Outline } from './formula.ts';

/** MathJax draws in thousandths of an em; its letters are enlarged to match the x-height of the text. */
const EM_PER_UNIT = 1.15 / 1000;

RegisterHTMLHandler(liteAdaptor());
const document = mathjax.document('', {
  InputJax: new TeX({
    packages: ['base', 'ams'],
    formatError: (_: unknown, error: Error) => {
      throw error;
    },
  }),
  OutputJax: new SVG({
    fontCache: 'none',
    fontData: MathJaxTexFont,
    linebreaks: { inline: false },
  }),
});

/** MathJax only ever translates and scales. */
function transformed([sx, , , sy, x, y]: Matrix, transform = ''): Matrix {
  for (const [, name, values] of transform.matchAll(/(translate|scale)\(([^)]*)\)/g)) {
    const [first, second] = values
      .trim()
      .split(/[\s,]+/)
      .map(Number);
    if (name === 'scale') {
      sx *= first;
      sy *= second ?? first;
    } else {
      x += sx * first;
      y += sy * (second ?? 0);
    }
  }
  return [sx, 0, 0, sy, x, y];
}

function outlinesOf(node: LiteElement, outer: Matrix, clip?: Outline['clip']): Outline[] {
  const { transform, d, x = 0, y = 0, width, height, viewBox } = node.attributes;
  let matrix = transformed(outer, transform);
  if (node.kind === 'path') return [{ path: d, matrix, clip }];
  if (node.kind === 'rect') return [{ path: `M${x} ${y}h${width}v${height}H${x}Z`, matrix }];
  if (node.kind === 'text') throw new Error('The maths font lacks a character.');
  if (node.kind === 'svg' && node.parent?.kind === 'g') {
    // The middle of a long bar or bracket is a stretched glyph, cut off by a nested viewport.
    const [sx, , , sy, dx, dy] = matrix;
    const top = dy + Math.min(sy * y, sy * (Number(y) + Number(height)));
    clip = [dx + sx * x, top, sx * width, Math.abs(sy) * height];
    const [viewX, viewY] = String(viewBox).split(' ').map(Number);
    matrix = transformed(matrix, `translate(${x - viewX},${y - viewY})`);
  }
  return node.children.flatMap((child) =>
    child instanceof LiteElement ? outlinesOf(child, matrix, clip) : [],
  );
}

export function toFormula(source: string): Formula | undefined {
  try {
    const container = document.convert(source, { display: false }) as LiteElement;
    const svg = container.children[0] as LiteElement;
    const width = Number(String(svg.attributes.viewBox).split(' ')[2]) * EM_PER_UNIT;
    return { width, outlines: outlinesOf(svg, [EM_PER_UNIT, 0, 0, EM_PER_UNIT, 0, 0]) };
  } catch {
    return undefined;
  }
}
