import type { Page } from '@playwright/test';
import type { Contender } from '../support/contest.ts';
import type { CardBox } from '../support/graphsPage.ts';

type WheelStep = Pick<WheelEvent, 'clientX' | 'clientY' | 'deltaY' | 'ctrlKey'>;

/**
 * Turns the wheel on every frame: in to an eighth of the trace, along it, and back the same way. A
 * pan is a zoom in at one place and out at another. It stops at the far end of the pan, so that the
 * contenders' pictures show the same zoom.
 */
export function turnWheel(
  page: Page,
  { x, y, width, height }: CardBox,
): Pick<Contender, 'start' | 'stop'> {
  const step = (across: number, deltaY: number): WheelStep => ({
    clientX: x + across * width,
    clientY: y + height / 2,
    deltaY,
    ctrlKey: true,
  });
  const outwards = [
    ...Array<WheelStep[]>(10).fill([step(0.35, -90)]),
    ...Array<WheelStep[]>(10).fill([step(0.62, -300), step(0.5, 300)]),
  ];
  const back = outwards
    .toReversed()
    .map((move) => move.toReversed().map((wheel) => ({ ...wheel, deltaY: -wheel.deltaY })));
  return {
    start: () =>
      page.evaluate(
        (moves) => {
          const scope = Object.assign(window, {
            turning: true,
            resting: false,
            moved: (window as { moved?: number }).moved ?? 0,
          });
          requestAnimationFrame(function move() {
            scope.resting = !scope.turning && scope.moved % moves.length === moves.length / 2;
            if (scope.resting) return;
            for (const wheel of moves[scope.moved++ % moves.length]) {
              document
                .querySelector('canvas')!
                .dispatchEvent(
                  new WheelEvent('wheel', { ...wheel, bubbles: true, cancelable: true }),
                );
            }
            requestAnimationFrame(move);
          });
        },
        [...outwards, ...back],
      ),
    async stop() {
      await page.evaluate('window.turning = false');
      await page.waitForFunction(() => Reflect.get(window, 'resting'));
    },
  };
}
