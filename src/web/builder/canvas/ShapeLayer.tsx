import type { Graphics } from 'pixi.js';
import { memo, useCallback, useMemo, type ReactNode } from 'react';
import { shallow } from 'zustand/shallow';
import { kindOf, type Shape } from '../../../model/replica/replica.ts';
import { paintOutline, paintPlates } from './paint.ts';
import type { Palette } from './palette.ts';

/** Shapes are painted in runs of this many, so that a change repaints only its own run. */
const RUN = 200;
/** Beyond this many in a run, marked plates keep their hairline and only change colour. */
const MOST_BOLD_PLATES = 40;

interface RunProps {
  shapes: Shape[];
  /** A colour for each shape. */
  colours: string[];
  zoom: number;
  width: number;
}

const isSameRun = (a: RunProps, b: RunProps): boolean =>
  a.zoom === b.zoom &&
  a.width === b.width &&
  shallow(a.shapes, b.shapes) &&
  shallow(a.colours, b.colours);

const PlateRun = memo(function PlateRun({ shapes, colours }: RunProps) {
  const draw = useCallback(
    (graphics: Graphics) => {
      graphics.clear();
      for (const colour of new Set(colours))
        paintPlates(
          graphics,
          shapes.filter((_, i) => colours[i] === colour),
          colour,
        );
    },
    [shapes, colours],
  );
  return <pixiGraphics draw={draw} />;
}, isSameRun);

const OutlineRun = memo(function OutlineRun({ shapes, colours, zoom, width }: RunProps) {
  const draw = useCallback(
    (graphics: Graphics) => {
      graphics.clear();
      for (const [i, shape] of shapes.entries())
        paintOutline(graphics, shape, zoom, colours[i], width);
    },
    [shapes, colours, zoom, width],
  );
  return <pixiGraphics draw={draw} />;
}, isSameRun);

interface Props {
  shapes: readonly Shape[];
  /** Left out here, as another layer shows them. */
  hidden?: ReadonlySet<string>;
  faulty: ReadonlySet<string>;
  isSelection?: boolean;
  zoom: number;
  palette: Palette;
}

const isPlate = (shape: Shape): boolean => kindOf(shape) === 'parallelogram';

export const ShapeLayer = memo(function ShapeLayer({
  shapes,
  hidden,
  faulty,
  isSelection,
  zoom,
  palette,
}: Props): ReactNode {
  const runs = useMemo(() => {
    const coloured = (run: Shape[]): Pick<RunProps, 'shapes' | 'colours'> => ({
      shapes: run,
      colours: run.map(
        ({ id, element }) =>
          palette[faulty.has(id) ? 'fault' : isSelection ? 'selection' : element],
      ),
    });
    return Array.from({ length: Math.ceil(shapes.length / RUN) }, (_, index) => {
      const run = shapes.slice(index * RUN, (index + 1) * RUN).filter(({ id }) => !hidden?.has(id));
      const plates = run.filter(isPlate);
      const marked = plates.filter(({ id }) => isSelection || faulty.has(id));
      const outlines = [
        ...run.filter((shape) => !isPlate(shape)),
        ...(marked.length > MOST_BOLD_PLATES ? [] : marked),
      ];
      return { plates: coloured(plates), outlines: coloured(outlines) };
    });
  }, [shapes, hidden, faulty, isSelection, palette]);

  return (
    <>
      <pixiContainer scale={zoom} isRenderGroup>
        {runs.map(({ plates }, index) => (
          <PlateRun key={index} {...plates} zoom={1} width={1} />
        ))}
      </pixiContainer>
      <pixiContainer isRenderGroup>
        {runs.map(({ outlines }, index) => (
          <OutlineRun key={index} {...outlines} zoom={zoom} width={isSelection ? 2 : 1.5} />
        ))}
      </pixiContainer>
    </>
  );
});
