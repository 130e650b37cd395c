/** Gives a peer's page its maps in memory, and plays them as fast as the peer can draw. */
import type { Page } from '@playwright/test';
import type { Contender } from './contest.ts';
import { axesOf, fluxMapper, type Maps } from './fluxMaps.ts';

export interface PeerWindow {
  /** The values of each map in each frame. */
  maps: Float32Array[][];
  /** Each peer sets this. It settles once the peer can take the next frame. */
  showFrame: (frame: number) => Promise<void>;
}

/** Several peers' pages are open at once. A frame costs a peer the same however many it holds. */
const MAX_PEER_BYTES = 2 ** 30;

export const framesThatFit = ({ count, nodes, frames }: Maps): number =>
  Math.min(frames, Math.floor(MAX_PEER_BYTES / (4 * count * nodes ** 2)));

/** Computes the frames that fit in the page itself, and returns each map's least and greatest value. */
export async function loadFrames(page: Page, maps: Maps): Promise<number[][]> {
  await page.addScriptTag({ content: `window.fluxMapper = ${fluxMapper.toString()}` });
  return page.evaluate(
    ({ maps, axes, kept }) => {
      const scope = window as unknown as PeerWindow & { fluxMapper: typeof fluxMapper };
      const fluxMap = scope.fluxMapper(maps, axes);
      scope.maps = Array.from({ length: maps.count }, (_, index) =>
        Array.from({ length: kept }, (_frame, frame) => fluxMap(index, frame)),
      );
      return scope.maps.map((frames) => {
        let least = Infinity;
        let greatest = -Infinity;
        for (const values of frames) {
          for (let at = 0; at < values.length; at++) {
            least = Math.min(least, values[at]);
            greatest = Math.max(greatest, values[at]);
          }
        }
        return [least, greatest];
      });
    },
    { maps, axes: axesOf(maps), kept: framesThatFit(maps) },
  );
}

export async function playingPeer(subject: string, page: Page): Promise<Contender> {
  const player = await page.evaluateHandle(() => {
    const { maps, showFrame } = window as unknown as PeerWindow;
    const state = { pictures: 0, isPlaying: false, stopped: Promise.resolve() };
    async function play(): Promise<void> {
      for (state.isPlaying = true; state.isPlaying; state.pictures++)
        await showFrame((state.pictures + 1) % maps[0].length);
    }
    return { state, play };
  });
  return {
    subject,
    page,
    start: () => player.evaluate(({ state, play }) => void (state.stopped = play())),
    stop: () =>
      player.evaluate(({ state }) => {
        state.isPlaying = false;
        return state.stopped;
      }),
    picturesDrawn: () => player.evaluate(({ state }) => state.pictures),
  };
}
