import {
  Button,
  Center,
  Group,
  SegmentedControl,
  Stack,
  Text,
  useComputedColorScheme,
} from '@mantine/core';
import { useElementSize } from '@mantine/hooks';
import { useId, useMemo, type ReactNode } from 'react';
import { boundsOf, type Bounds, type Point } from '../../../geometry/polygon.ts';
import type { DesignBasis } from '../../../model/api/scenarios.ts';
import type { FullShape, Scenario } from '../../../model/scenario/schema.ts';
import { formingShape } from '../../../physics/design/dShape.ts';
import { roundFigure } from '../../../physics/numerics/rounding.ts';
import { waveformsOf } from '../../../twins/scenarios/waveforms.ts';
import { PALETTES } from '../../builder/canvas/palette.ts';
import type { Scales } from '../../charts/Grid.tsx';
import { MachineDrawing, outlinePath } from '../../charts/MachineDrawing.tsx';
import { shownNumber } from '../../charts/shownUnits.ts';
import type { Equilibrium } from '../design/designer.ts';
import { useDesigner, type Work } from '../design/useDesigner.ts';
import { reshape, shapeAt, timesToReshape } from '../document/edits.ts';
import { handlesOf } from '../document/shapeHandles.ts';
import { freeStrikes, hasStrikes } from '../document/strikes.ts';
import classes from './editor.module.css';
import { useCanEdit, useDocumentState, useEdit } from './editorContext.ts';
import { Dot, Handle } from './Handle.tsx';
import { StrikeHandles } from './StrikeHandles.tsx';

const HEIGHT = 470;
/** The view reaches beyond the limiter by this share of its width. */
const SURROUND = 0.25;
/** An arrow key moves a handle by about this share of the minor radius. */
const NUDGE = 0.01;
const X_POINTS: { value: FullShape['x_points']; label: string }[] = [
  { value: 'none', label: 'None' },
  { value: 'lower', label: 'Lower' },
  { value: 'upper', label: 'Upper' },
  { value: 'both', label: 'Both' },
];

const solve: Work<{ scenario: Scenario; time: number }, Equilibrium> = async function* (
  designer,
  { scenario, time },
) {
  yield await designer.equilibrium(scenario, time);
};

function viewOf({ machine }: DesignBasis): Bounds {
  const { rMin, rMax, zMin, zMax } = boundsOf(machine.limiter);
  const room = SURROUND * (rMax - rMin);
  return {
    rMin: Math.max(0, rMin - room),
    rMax: rMax + room,
    zMin: zMin - room,
    zMax: zMax + room,
  };
}

const linesPath = ({ x, y }: Scales, lines: number[][]): string =>
  lines
    .map((line) => `M${line.map((value, k) => (k % 2 ? y : x)(value).toFixed(1)).join(' ')}`)
    .join('');

function describeReach(times: number[]): string {
  const [from, to] = times.map((time) => shownNumber(time));
  return to
    ? `Edits here change the shape from ${from} to ${to} s.`
    : `Edits here change the point at ${from} s.`;
}

function describeEquilibrium(equilibrium?: Equilibrium): string {
  if (!equilibrium) return 'Finding the equilibrium…';
  if ('failure' in equilibrium) return equilibrium.failure;
  return `${equilibrium.limited ? 'Limited' : 'Diverted'}, q95 ${shownNumber(equilibrium.q95, 2)}, with standard profiles`;
}

/** The machine at the cursor, with the target boundary to drag and the equilibrium that follows it. */
export function CrossSection({ basis, time }: { basis: DesignBasis; time: number }): ReactNode {
  const palette = PALETTES[useComputedColorScheme()];
  const { ref, width } = useElementSize();
  const clip = useId();
  const edit = useEdit();
  const canEdit = useCanEdit();
  const content = useDocumentState((state) => state.content);
  const scenario = useDocumentState((state) => state.preview) ?? content;
  const answer = useDesigner(
    basis,
    useMemo(() => ({ scenario, time }), [scenario, time]),
    solve,
  );
  const equilibrium = answer?.failure ? { failure: answer.failure } : answer?.result;
  const view = useMemo(() => viewOf(basis), [basis]);
  const shape = shapeAt(scenario, time);
  const times = timesToReshape(content, time);

  function plasma(scales: Scales): ReactNode {
    const { x, y } = scales;
    const step = Math.max(roundFigure(NUDGE * shape.a), 0.001);
    return (
      <>
        <clipPath id={clip}>
          <path d={outlinePath(scales, basis.machine.limiter)} />
        </clipPath>
        {equilibrium && 'surfaces' in equilibrium && (
          <g fill="none" clipPath={`url(#${clip})`} pointerEvents="none">
            <path
              d={linesPath(scales, equilibrium.surfaces)}
              stroke={palette.flux}
              strokeWidth={0.75}
            />
            <path
              d={linesPath(scales, equilibrium.separatrix)}
              stroke={palette.separatrix}
              strokeWidth={1.5}
            />
          </g>
        )}
        <path
          className={classes.target}
          stroke={palette.plasma}
          d={outlinePath(scales, formingShape(waveformsOf(scenario).at(time).shape).boundary)}
        />
        <StrikeHandles
          {...{ scales, scenario, time }}
          limiter={basis.machine.limiter}
          reached={
            equilibrium && 'strikePoints' in equilibrium ? equilibrium.strikePoints : undefined
          }
          nudge={2 * step}
        />
        {handlesOf(shape).map(({ label, place: [r, z], movedTo }, k) => {
          const move = (place: Point) => reshape(times, movedTo(place));
          return (
            <Handle
              key={k}
              label={label}
              value={z}
              valueText={`R ${r.toFixed(3)} m, Z ${z.toFixed(3)} m`}
              onDrag={(right, down) => move([x.invert(x(r) + right), y.invert(y(z) + down)])}
              onNudge={(right, up) => move([r + 2 * right * step, z + 2 * up * step])}
            >
              <Dot x={x(r)} y={y(z)} />
            </Handle>
          );
        })}
      </>
    );
  }

  return (
    <Stack ref={ref} gap="xs">
      <Center h={HEIGHT}>
        {width > 0 && (
          <MachineDrawing machine={basis.machine} {...{ width, view }} height={HEIGHT}>
            {plasma}
          </MachineDrawing>
        )}
      </Center>
      <Text
        size="xs"
        ta="center"
        c={equilibrium && 'failure' in equilibrium ? 'var(--mantine-color-error)' : 'dimmed'}
      >
        {describeEquilibrium(equilibrium)}
      </Text>
      <Group gap="sm" justify="center">
        <Text size="xs" fw={600}>
          X-points
        </Text>
        <SegmentedControl
          aria-label="X-points"
          size="xs"
          readOnly={!canEdit}
          data={X_POINTS}
          value={shape.x_points}
          onChange={(x_points) => edit(reshape(times, { x_points }))}
        />
      </Group>
      {canEdit && (
        <Text size="xs" c="dimmed" ta="center">
          {describeReach(times)}
        </Text>
      )}
      {canEdit && hasStrikes(content) && (
        <Button size="compact-xs" variant="subtle" mx="auto" onClick={() => edit(freeStrikes)}>
          Free the strike points
        </Button>
      )}
    </Stack>
  );
}
