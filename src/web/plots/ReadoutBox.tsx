import type { ReactNode } from 'react';
import type { Readout } from '../../plot/card/request.ts';
import type { Size } from '../../plot/figure/figure.ts';
import classes from './plots.module.css';

const GAP = 12;

/**
 * Shows the values under the pointer. It opens towards the middle of the plot, where there is room.
 */
export function ReadoutBox({ readout, within }: { readout: Readout; within: Size }): ReactNode {
  const [x, y] = readout.at;
  const place = {
    ...(x < within.width / 2 ? { left: x + GAP } : { right: within.width - x + GAP }),
    ...(y < within.height / 2
      ? { top: Math.max(0, y + GAP) }
      : { bottom: Math.max(0, within.height - y + GAP) }),
    maxWidth: Math.max(x, within.width - x) - GAP,
  };
  return (
    <>
      {y >= 0 && y <= within.height && (
        <div className={classes.point} style={{ left: x, top: y }} />
      )}
      <div role="tooltip" className={classes.readout} style={place}>
        <div className={classes.place}>{readout.place}</div>
        {readout.rows.map(({ colour, name, value }, index) => (
          <div key={index} className={classes.row}>
            {colour && <span className={classes.swatch} style={{ background: colour }} />}
            <span className={classes.name}>{name}</span>
            <b>{value}</b>
          </div>
        ))}
      </div>
    </>
  );
}
