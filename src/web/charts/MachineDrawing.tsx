import { useComputedColorScheme } from '@mantine/core';
import { scaleLinear } from 'd3-scale';
import { memo, useMemo, type ReactNode } from 'react';
import { boundsOf, type Bounds, type Polygon } from '../../geometry/polygon.ts';
import type { Machine } from '../../physics/machine/machine.ts';
import { PALETTES } from '../builder/canvas/palette.ts';
import { Grid, type Scales } from './Grid.tsx';

const MARGIN = { left: 36, right: 8, top: 8, bottom: 36 };

export const outlinePath = ({ x, y }: Scales, ...outlines: Polygon[]): string =>
  outlines
    .map(
      (outline) =>
        `M${outline.map(([r, z]) => `${x(r).toFixed(1)},${y(z).toFixed(1)}`).join('L')}Z`,
    )
    .join('');

function wholeMachine({ circuits, passives, vessel, limiter }: Machine): Bounds {
  const rings = [...circuits.flatMap(({ coils }) => coils), ...passives];
  const points = [
    ...limiter,
    ...vessel.flatMap((wall) => wall.points),
    ...rings.flatMap(({ corners }) => corners),
  ];
  return { ...boundsOf(points), rMin: 0 };
}

const Structures = memo(function Structures({
  machine,
  scales,
}: {
  machine: Machine;
  scales: Scales;
}) {
  const palette = PALETTES[useComputedColorScheme()];
  const { circuits, passives, vessel, limiter } = machine;
  return (
    <>
      <path
        d={outlinePath(scales, ...vessel.map(({ points }) => points))}
        fill="none"
        stroke={palette.vessel}
      />
      <path
        d={outlinePath(scales, ...passives.map(({ corners }) => corners))}
        fill={palette.passive}
        fillOpacity={0.4}
        stroke={palette.passive}
        strokeWidth={0.5}
      />
      <path
        d={outlinePath(scales, limiter)}
        fill={palette.plasma}
        fillOpacity={0.07}
        stroke={palette.limiter}
        strokeWidth={1.25}
      />
      {circuits.map(({ name, coils }, index) => (
        <path
          key={index}
          d={outlinePath(scales, ...coils.map(({ corners }) => corners))}
          fill={palette.coil}
          fillOpacity={0.4}
          stroke={palette.coil}
          strokeWidth={0.75}
        >
          <title>{`${index + 1}. ${name}`}</title>
        </path>
      ))}
    </>
  );
});

interface Props {
  machine: Machine;
  /** The drawing takes as much of this room as it can. */
  width: number;
  height: number;
  /** The region to show, in place of the whole machine. */
  view?: Bounds;
  children?: (scales: Scales) => ReactNode;
}

/** The poloidal cross-section, to scale. Each coil names its circuit under the pointer. */
export function MachineDrawing({ machine, width, height, view, children }: Props): ReactNode {
  const scales = useMemo((): Scales => {
    const { rMin, rMax, zMin, zMax } = view ?? wholeMachine(machine);
    const pixels = Math.min(
      (width - MARGIN.left - MARGIN.right) / (rMax - rMin),
      (height - MARGIN.top - MARGIN.bottom) / (zMax - zMin),
    );
    return {
      x: scaleLinear([rMin, rMax], [MARGIN.left, MARGIN.left + pixels * (rMax - rMin)]),
      y: scaleLinear([zMin, zMax], [MARGIN.top + pixels * (zMax - zMin), MARGIN.top]),
    };
  }, [machine, width, height, view]);
  const [[left, right], [bottom, top]] = [scales.x.range(), scales.y.range()];
  const frame = { x: left - 1, y: top - 1, width: right - left + 2, height: bottom - top + 2 };
  return (
    <svg
      role={children ? 'group' : 'img'}
      aria-label={`Cross-section of ${machine.name}`}
      width={right + MARGIN.right}
      height={bottom + MARGIN.bottom}
    >
      <Grid scales={scales} xLabel="R and Z (m)" />
      <svg {...frame} viewBox={Object.values(frame).join(' ')}>
        <Structures machine={machine} scales={scales} />
        {children?.(scales)}
      </svg>
    </svg>
  );
}
