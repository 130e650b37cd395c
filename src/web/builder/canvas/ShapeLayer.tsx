import type { Graphics } from 'pixi.js';
import { memo, useCallback, useMemo, type ReactNode } from 'react';
import { shallow } from 'zustand/shallow';
import { kindOf, type Shape } from '../../../model/replica/replica.ts';
import { paintOutline } from './paint.ts';
import type { Palette } from './palette.ts';
import { Plates } from './Plates.tsx';

/** Outlines are painted in batches of this many, so that a change repaints only its own batch. */
const BATCH_SIZE = 200;
/**
 * When a batch has more marked plates than this, they keep their hairline and only change colour.
 */
const MAX_BOLD_PLATES = 40;

interface BatchProps {
  shapes: Shape[];
  /** A colour for each shape. */
  colours: string[];
  zoom: number;
  width: number;
}

const isSameBatch = (a: BatchProps, b: BatchProps): boolean =>
  a.zoom === b.zoom &&
  a.width === b.width &&
  shallow(a.shapes, b.shapes) &&
  shallow(a.colours, b.colours);

const OutlineBatch = memo(function OutlineBatch({ shapes, colours, zoom, width }: BatchProps) {
  const draw = useCallback(
    (graphics: Graphics) => {
      graphics.clear();
      for (const [i, shape] of shapes.entries())
        paintOutline(graphics, shape, zoom, colours[i], width);
    },
    [shapes, colours, zoom, width],
  );
  return <pixiGraphics draw={draw} />;
}, isSameBatch);

interface Props {
  shapes: readonly Shape[];
  /** The ids of the shapes that another layer shows, and that this one leaves out. */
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
  const { plates, batches } = useMemo(() => {
    const coloured = (batch: Shape[]): Pick<BatchProps, 'shapes' | 'colours'> => ({
      shapes: batch,
      colours: batch.map(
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
      batches: Array.from({ length: Math.ceil(shapes.length / BATCH_SIZE) }, (_, index) => {
        const batch = shapes.slice(index * BATCH_SIZE, (index + 1) * BATCH_SIZE).filter(isShown);
        const marked = batch.filter(
          (shape) => isPlate(shape) && (isSelection || faulty.has(shape.id)),
        );
        return coloured([
          ...batch.filter((shape) => !isPlate(shape)),
          ...(marked.length > MAX_BOLD_PLATES ? [] : marked),
        ]);
      }),
    };
  }, [shapes, hidden, faulty, isSelection, palette]);

  return (
    <>
      <Plates plates={plates.shapes} colours={plates.colours} zoom={zoom} />
      <pixiContainer isRenderGroup>
        {batches.map((outlines, index) => (
          <OutlineBatch key={index} {...outlines} zoom={zoom} width={isSelection ? 2 : 1.5} />
        ))}
      </pixiContainer>
    </>
  );
});
