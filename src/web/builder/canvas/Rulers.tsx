import type { ReactNode } from 'react';
import { gridLines, gridStep, toPixel } from '../editor/view.ts';
import { useEditorState } from '../editorContext.ts';
import classes from './canvas.module.css';

const MIN_LABEL_PIXELS = 48;
/** Labels this near the corner would run into those of the other ruler. */
const CORNER_PIXELS = 40;

const withMinus = (value: number): string => String(value).replace('-', '−');

function CursorPosition(): ReactNode {
  const cursor = useEditorState((state) => state.cursor);
  return (
    <output className={classes.position} aria-live="off">
      {cursor ? `R ${withMinus(cursor.x)}  Z ${withMinus(cursor.y)} mm` : 'R, Z in mm'}
    </output>
  );
}

export function Rulers(): ReactNode {
  const view = useEditorState((state) => state.view);
  const { xs, ys } = gridLines(view, gridStep(view, MIN_LABEL_PIXELS));
  return (
    <>
      <div className={classes.rulers} aria-hidden>
        {xs.map((x) => {
          const { left } = toPixel(view, { x, y: 0 });
          return (
            left > CORNER_PIXELS && (
              <span key={`r${x}`} className={classes.labelR} style={{ left }}>
                {withMinus(x)}
              </span>
            )
          );
        })}
        {ys.map((y) => {
          const { top } = toPixel(view, { x: 0, y });
          return (
            top < view.height - CORNER_PIXELS / 2 && (
              <span key={`z${y}`} className={classes.labelZ} style={{ top }}>
                {withMinus(y)}
              </span>
            )
          );
        })}
      </div>
      <CursorPosition />
    </>
  );
}
