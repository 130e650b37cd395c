/** Lays out several cards as one figure, with panels lettered (a), (b) and so on. */
import { max } from 'd3-array';
import type { Content } from '../card/content.ts';
import { sharedPlace } from '../card/layer.ts';
import { sceneOf } from '../card/scene.ts';
import { compare } from '../compare/comparison.ts';
import { layOutFigure, type Figure } from '../figure/figure.ts';
import { legendMarks } from '../figure/legend.ts';
import type { Primitive } from '../figure/primitives.ts';
import { imageStyle, type FigureStyle } from '../figure/style.ts';
import { ellipsise, textWidth, type Measure } from '../text/measure.ts';
import { flatten, plain, tex, type RichText } from '../text/richText.ts';
import type { PanelContent } from '../wall/arrange.ts';
import { withCommonRanges } from '../wall/ranges.ts';
import { restyled } from './image.ts';
import { letterOf, panelSize, type FigureRequest } from './letteredRequest.ts';
import type { Sheet } from './sheet.ts';

type Margin = FigureStyle['margin'];

const CLEAR = '#ffffff00';
/** The height of a heading's line, and the gap between neighbouring panels [em]. */
const HEADING_HEIGHT = 1.6;
const GAP = 1.2;
/** A heading starts this far to the left of its plot, over the vertical axis [em]. */
const HEADING_OUTDENT = 4.5;

function titleOf({ spec, comparison }: PanelContent): RichText {
  const place = sharedPlace(comparison.layers);
  // The title of a wall's panel may hold the name of a file, which is no TeX.
  const name = spec.panel?.title ? plain(spec.panel.title) : tex(spec.graph.name);
  return [...name, ...(place ? plain(` at ${place}`) : [])];
}

/** A panel for one file has that file's name as its title, and a legend would only repeat it. */
function repeatsTitle({ spec, scene }: PanelContent): boolean {
  const marks = legendMarks(scene);
  return marks.length === 1 && !!spec.panel?.title.endsWith(flatten(marks[0].name));
}

function insetsOf({ width, height, area: { rect } }: Figure): Margin {
  const right = width - rect.x - rect.width;
  return { left: rect.x, right, top: rect.y, bottom: height - rect.y - rect.height };
}

/** The margins with which a plot lines up with the others of its column and of its row. */
function aligning(base: Margin, index: number, drafts: Figure[], columns: number): Margin {
  // A plot at equal aspect does not fill its room, so its edges cannot be chosen.
  if (drafts[index].scene.equalAspect) return base;
  const widened = (side: keyof Margin, lineOf: (index: number) => number): number => {
    const peers = drafts.filter(
      ({ scene }, i) => !scene.equalAspect && lineOf(i) === lineOf(index),
    );
    return base[side] + max(peers, (peer) => insetsOf(peer)[side])! - insetsOf(drafts[index])[side];
  };
  const columnOf = (i: number): number => i % columns;
  const rowOf = (i: number): number => Math.floor(i / columns);
  return {
    left: widened('left', columnOf),
    right: widened('right', columnOf),
    top: widened('top', rowOf),
    bottom: widened('bottom', rowOf),
  };
}

export function layOutLettered(
  contents: Content[],
  request: FigureRequest,
  measure: Measure,
): Sheet {
  const { specs, image, columns, width, height } = request;
  const cards = specs.map((spec, index): PanelContent => {
    const { layers, framesByFile } = contents[index];
    const comparison = compare(layers, spec);
    // The legend states the time whenever the title does not.
    const scene = sceneOf(comparison, { ...spec, scheme: 'light', namesTime: !image.title.show });
    return { spec, comparison, scene, framesByFile };
  });
  const scenes = specs[0].panel ? withCommonRanges(cards) : cards.map(({ scene }) => scene);

  const cell = panelSize(request);
  const gap = GAP * image.font.size;
  const headingSize = image.title.font.size;
  const top = Math.ceil(HEADING_HEIGHT * headingSize);
  const base: Margin = { top, left: 0, right: gap, bottom: gap };
  const layOut = (index: number, margin: Margin): Figure => {
    const spec = specs[index];
    const style = imageStyle(image, spec.settings, '');
    const legend = image.title.show && repeatsTitle(cards[index]) ? undefined : style.legend;
    return layOutFigure(
      restyled(scenes[index], { spec, image, texts: {} }),
      { ...style, title: undefined, legend, background: CLEAR, margin },
      cell,
      measure,
    );
  };
  const drafts = specs.map((_, index) => layOut(index, base));
  const panels = specs.map((_, index) => ({
    figure: layOut(index, aligning(base, index, drafts, columns)),
    x: image.margin.left + (index % columns) * cell.width,
    y: image.margin.top + Math.floor(index / columns) * cell.height,
  }));

  const overlay = panels.map(({ figure, x, y }, index): Primitive => {
    const room = cell.width - gap;
    const letter = plain(`(${letterOf(index)}) `);
    const titleRoom = room - textWidth(letter, headingSize, measure);
    const title = image.title.show ? titleOf(cards[index]) : [];
    const text = [...letter, ...ellipsise(title, headingSize, titleRoom, measure)];
    const overAxis = figure.scene.equalAspect
      ? figure.area.rect.x - HEADING_OUTDENT * image.font.size
      : 0;
    return {
      kind: 'text',
      text,
      x: x + Math.max(0, Math.min(overAxis, room - textWidth(text, headingSize, measure))),
      y: y + top / 2,
      align: 'start',
      size: headingSize,
      colour: image.font.color,
    };
  });
  return { width, height, background: image.background.color, panels, overlay };
}
