import type REGL from 'regl';
import frag from '../../../shaders/map.frag?raw';
import vert from '../../../shaders/map.vert?raw';
import type { MapFrame } from '../../model/graphs/arrays.ts';
import { colourBytes } from '../colours.ts';
import type { PlotArea } from '../figure/primitives.ts';
import { coverOf, indexLookup, isEven, packCells } from '../maps/cells.ts';
import { forPixels } from '../maps/forPixels.ts';
import { ISOLINE_WIDTH, paletteOf } from '../maps/palette.ts';
import { isFilled, type MapMark } from '../scene.ts';
import { PREMULTIPLIED_BLEND, toClip, uploadFloats, type Target } from './target.ts';

const TEXTURES = ['cells', 'palette', 'columns', 'rows'] as const;
const NUMBERS = [
  'clipBox',
  'indexBox',
  'cellCount',
  'bandCount',
  'lineRadius',
  'indexPerPixel',
] as const;
type Textures = Record<(typeof TEXTURES)[number], REGL.Texture2D>;
type Props = Textures &
  Record<(typeof NUMBERS)[number], number | number[]> &
  Pick<Target, 'viewport'>;

/** The shaders are compiled once for each combination of these switches. */
type Variant = Record<'FILLED' | 'JET' | 'UNEVEN' | 'GAPS', boolean>;

/** The textures of one map, and what they hold now. */
interface UploadedMap {
  textures: Textures;
  frame?: MapFrame;
  hasGaps?: boolean;
  levelsKey?: string;
  paletteKey?: string;
}

/**
 * Maps that are drawn in one pass have different indices, and so different textures. No upload then
 * waits for a draw.
 */
export type MapPainter = (mark: MapMark, index: number, area: PlotArea, target: Target) => void;

export function mapPainter(regl: REGL.Regl): MapPainter {
  const corner = regl.buffer([0, 0, 1, 0, 0, 1, 1, 1]);
  const commands = new Map<string, REGL.DrawCommand>();
  const uploads: UploadedMap[] = [];
  let scratch = new Float32Array(0);

  function commandFor(variant: Variant): REGL.DrawCommand {
    const defines = Object.entries(variant)
      .map(([name, isOn]) => (isOn ? `#define ${name}\n` : ''))
      .join('');
    if (!commands.has(defines)) {
      const uniforms = [...TEXTURES, ...NUMBERS].map((name) => [
        name,
        regl.prop<Props, keyof Props>(name),
      ]);
      const command = regl({
        vert: defines + vert,
        frag: defines + frag,
        attributes: { corner: { buffer: corner, size: 2 } },
        uniforms: Object.fromEntries(uniforms),
        viewport: regl.prop<Props, 'viewport'>('viewport'),
        count: 4,
        primitive: 'triangle strip',
        blend: variant.FILLED && !variant.GAPS ? { enable: false } : PREMULTIPLIED_BLEND,
        depth: { enable: false },
      });
      commands.set(defines, command);
    }
    return commands.get(defines)!;
  }

  function upload(uploaded: UploadedMap, mark: MapMark, frame: MapFrame): void {
    const { levels } = mark;
    const levelsKey = `${levels.range.join()},${levels.count}`;
    if (uploaded.frame !== frame || uploaded.levelsKey !== levelsKey) {
      const width = frame.r.length - 1;
      const height = frame.z.length - 1;
      if (scratch.length < 4 * width * height) scratch = new Float32Array(4 * width * height);
      uploaded.hasGaps = packCells(frame, levels, scratch);
      uploadFloats(uploaded.textures.cells, scratch.subarray(0, 4 * width * height), width, height);
    }
    const paletteKey = [mark.style, mark.scale, mark.colour, levels.count].join();
    if (uploaded.paletteKey !== paletteKey) {
      uploaded.textures.palette({
        data: new Uint8Array(paletteOf(mark).flatMap(colourBytes)),
        width: levels.count,
        height: 1,
      });
    }
    Object.assign(uploaded, { frame, levelsKey, paletteKey });
  }

  function paint(mark: MapMark, index: number, area: PlotArea, target: Target): void {
    const { region, ratio, viewport } = target;
    const frame = forPixels(mark.frame, area, ratio, regl.limits.maxTextureSize);
    const across = coverOf(frame.r, area.x, ratio, region.x, region.width);
    const up = coverOf(frame.z, area.y, ratio, region.y, region.height);
    const width = across.to - across.from;
    const height = up.from - up.to;
    if (!(width > 0 && height > 0)) return;

    uploads[index] ??= {
      textures: Object.fromEntries(TEXTURES.map((name) => [name, regl.texture()])) as Textures,
    };
    const { textures } = uploads[index];
    upload(uploads[index], mark, frame);
    const uneven = !isEven(frame.r) || !isEven(frame.z);
    if (uneven) {
      uploadFloats(textures.columns, indexLookup(across), width, 1);
      uploadFloats(textures.rows, indexLookup(up), height, 1);
    }
    const [perX, perY] = toClip(target);
    const clipX = (pixel: number): number => (pixel - region.x - region.width / 2) * perX;
    const clipY = (pixel: number): number => (pixel - region.y - region.height / 2) * perY;
    const indexBox = [
      across.indexAt(across.from),
      up.indexAt(up.from),
      across.indexAt(across.to),
      up.indexAt(up.to),
    ];
    const props: Props = {
      ...textures,
      viewport,
      clipBox: [clipX(across.from), clipY(up.from), clipX(across.to), clipY(up.to)],
      indexBox,
      indexPerPixel: [(indexBox[2] - indexBox[0]) / width, (indexBox[3] - indexBox[1]) / height],
      cellCount: [frame.r.length - 1, frame.z.length - 1],
      bandCount: mark.levels.count,
      // The shader smooths a line over half a pixel, which a negative radius takes back.
      lineRadius: mark.style === 'heat' ? -1 : (ISOLINE_WIDTH[mark.style] * ratio) / 2,
    };
    const filled = isFilled(mark);
    commandFor({
      FILLED: filled,
      JET: filled && mark.scale === 'jet',
      UNEVEN: uneven,
      GAPS: !!uploads[index].hasGaps,
    })(props);
  }

  return paint;
}
