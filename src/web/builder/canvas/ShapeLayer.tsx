import type { Graphics } from 'pixi.js';
import { memo, useCallback, useMemo, type ReactNode } from 'react';
import { shallow } from 'zustand/shallow';
import { kindOf, type Shape } from '../../../model/replica/replica.ts';
import { paintOutline } from './paint.ts';
import type { Palette } from './palette.ts';
import { Plates } from './Plates.tsx';

/** Outlines are painted in runs of this many, so that a change repaints only its own run. */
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
  const { plates, runs } = useMemo(() => {
    const coloured = (run: Shape[]): Pick<RunProps, 'shapes' | 'colours'> => ({
      shapes: run,
      colours: run.map(
        ({ id, element }) =>
          palette[faulty.has(id) ? 'fault' : isSelection ? 'selection' : element],
      ),
    });
    const isShown = ({ id }: Shape): boolean => !hidden?.has(id);
    const plates = shapes.filter((shape) => isPlate(shape) && isShown(shape));
    const isCoil = ({ element }: Shape): boolean => element === 'coil';
    return {
      // An edge that a coil shares with a passive plate is the coil's.
      plates: coloured([...plates.filter((plate) => !isCoil(plate)), ...plates.filter(isCoil)]),
      runs: Array.from({ length: Math.ceil(shapes.length / RUN) }, (_, index) => {
        const run = shapes.slice(index * RUN, (index + 1) * RUN).filter(isShown);
        const marked = run.filter(
          (shape) => isPlate(shape) && (isSelection || faulty.has(shape.id)),
        );
        return coloured([
          ...run.filter((shape) => !isPlate(shape)),
          ...(marked.length > MOST_BOLD_PLATES ? [] : marked),
        ]);
      }),
    };
  }, [shapes, hidden, faulty, isSelection, palette]);

  return (
    <>
      <Plates plates={plates.shapes} colours={plates.colours} zoom={zoom} />
      <pixiContainer isRenderGroup>
        {runs.map((outlines, index) => (
          <OutlineRun key={index} {...outlines} zoom={zoom} width={isSelection ? 2 : 1.5} />
        ))}
      </pixiContainer>
    </>
  );
});
