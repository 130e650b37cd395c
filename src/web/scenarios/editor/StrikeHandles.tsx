import type { ReactNode } from 'react';
import type { Point, Polygon } from '../../../geometry/polygon.ts';
import type { Scenario } from '../../../model/scenario/schema.ts';
import { LEGS, placedStrikes } from '../../../physics/design/strikeTargets.ts';
import type { InverseResult } from '../../../physics/inverse/inverseSolver.ts';
import { waveformsOf } from '../../../twins/scenarios/waveforms.ts';
import type { Scales } from '../../charts/Grid.tsx';
import { freeStrike, moveStrike } from '../document/strikes.ts';
import classes from './editor.module.css';
import { Handle } from './Handle.tsx';

const LABELS = { inner: 'Inner strike point', outer: 'Outer strike point' };

interface Props {
  scales: Scales;
  scenario: Scenario;
  time: number;
  limiter: Polygon;
  /** The strike points of the equilibrium at the cursor, once there is one. */
  reached?: InverseResult['strikePoints'];
  /** How far an arrow key moves a handle [m]. */
  nudge: number;
}

/** A free strike point is hollow, and lies where the equilibrium has it. Moving it sets it, and Delete frees it. */
export function StrikeHandles({
  scales: { x, y },
  scenario,
  time,
  limiter,
  reached,
  nudge,
}: Props): ReactNode {
  const { shape, strikes } = waveformsOf(scenario).at(time);
  const targets = placedStrikes(limiter, shape, strikes).filter(({ severity }) => severity === 1);
  const half =
    targets.at(0)?.half ??
    (['lower', 'upper'] as const).find((one) => shape[`${one}XPointSeverity`] === 1);
  return LEGS.map((leg, k) => {
    const target = targets.find((one) => one.leg === leg)?.point;
    const place = target ?? (half && reached?.[half].at(k));
    if (!place) return null;
    const [r, z] = place;
    const move = (to: Point) => moveStrike(limiter, leg, time, to);
    return (
      <Handle
        key={leg}
        label={LABELS[leg]}
        value={r}
        valueText={`R ${r.toFixed(3)} m, Z ${z.toFixed(3)} m${target ? '' : ', free'}`}
        onDrag={(right, down) => move([x.invert(x(r) + right), y.invert(y(z) + down)])}
        onNudge={(right, up) => move([r + right * nudge, z + up * nudge])}
        onRemove={freeStrike(leg)}
      >
        <g transform={`translate(${x(r)} ${y(z)})`}>
          <circle className={classes.reach} r={11} />
          <path className={classes.dot} data-set={target && ''} d="M0-5.5 5.5 0 0 5.5-5.5 0z" />
        </g>
      </Handle>
    );
  });
}
