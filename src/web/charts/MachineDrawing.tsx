import { Text, useComputedColorScheme } from '@mantine/core';
import { scaleLinear } from 'd3-scale';
import type { ReactNode } from 'react';
import { boundsOf, type Polygon } from '../../../geometry/polygon.ts';
import type { Machine } from '../../../physics/machine/machine.ts';
import { withMinus } from '../../../plot/axis/quantity.ts';
import { PALETTES } from '../../builder/canvas/palette.ts';

const SIZE = { width: 290, height: 380 };
const MARGIN = { left: 36, right: 8, top: 8, bottom: 36 };

/** The poloidal cross-section, to scale. Each coil names its circuit under the pointer. */
export function MachineDrawing({ machine }: { machine: Machine }): ReactNode {
  const palette = PALETTES[useComputedColorScheme()];
  const { circuits, passives, vessel, limiter, probes, loops } = machine;
  const rings = [...circuits.flatMap(({ coils }) => coils), ...passives];
  const { rMax, zMin, zMax } = boundsOf([
    ...limiter,
    ...vessel.flatMap(({ points }) => points),
    ...rings.flatMap(({ corners }) => corners),
  ]);
  const pixels = Math.min(
    (SIZE.width - MARGIN.left - MARGIN.right) / rMax,
    (SIZE.height - MARGIN.top - MARGIN.bottom) / (zMax - zMin),
  );
  const right = MARGIN.left + pixels * rMax;
  const bottom = MARGIN.top + pixels * (zMax - zMin);
  const x = scaleLinear([0, rMax], [MARGIN.left, right]);
  const y = scaleLinear([zMin, zMax], [bottom, MARGIN.top]);
  const path = (...outlines: Polygon[]): string =>
    outlines
      .map(
        (outline) =>
          `M${outline.map(([r, z]) => `${x(r).toFixed(1)},${y(z).toFixed(1)}`).join('L')}Z`,
      )
      .join('');

  return (
    <figure style={{ margin: 0, textAlign: 'center' }}>
      <svg
        role="img"
        aria-label={`Cross-section of ${machine.name}`}
        width={right + MARGIN.right}
        height={bottom + MARGIN.bottom}
        fontSize={11}
        fill="var(--mantine-color-dimmed)"
      >
        {x.ticks(4).map((r) => (
          <g key={r} transform={`translate(${x(r)})`}>
            <line y1={MARGIN.top} y2={bottom} stroke={r === 0 ? palette.axis : palette.grid} />
            <text y={bottom + 16} textAnchor="middle">
              {r}
            </text>
          </g>
        ))}
        {y.ticks(6).map((z) => (
          <g key={z} transform={`translate(0 ${y(z)})`}>
            <line x1={MARGIN.left} x2={right} stroke={palette.grid} />
            <text x={MARGIN.left - 6} dy="0.35em" textAnchor="end">
              {withMinus(String(z))}
            </text>
          </g>
        ))}
        <text x={x(rMax / 2)} y={bottom + 32} textAnchor="middle">
          R and Z (m)
        </text>
        <path d={path(...vessel.map(({ points }) => points))} fill="none" stroke={palette.vessel} />
        <path
          d={path(...passives.map(({ corners }) => corners))}
          fill={palette.passive}
          fillOpacity={0.4}
          stroke={palette.passive}
          strokeWidth={0.5}
        />
        <path
          d={path(limiter)}
          fill={palette.plasma}
          fillOpacity={0.07}
          stroke={palette.limiter}
          strokeWidth={1.25}
        />
        {circuits.map(({ name, coils }, index) => (
          <path
            key={index}
            d={path(...coils.map(({ corners }) => corners))}
            fill={palette.coil}
            fillOpacity={0.4}
            stroke={palette.coil}
            strokeWidth={0.75}
          >
            <title>{`${index + 1}. ${name}`}</title>
          </path>
        ))}
      </svg>
      <Text component="figcaption" size="xs" c="dimmed">
        {circuits.length} circuits · {probes.length} probes · {loops.length} flux loops
      </Text>
    </figure>
  );
}
