/** The wall has one timeline, which holds the frames of all its panels. */
import type { Timeline } from '../../../plot/card/request.ts';
import { mergedTimes } from '../../../plot/card/timeline.ts';
import { timesInLoop } from '../playback/stepper.ts';
import { transportOf, type Transport } from '../playback/transport.ts';
import { useView, type Links } from '../view/store.ts';
import { setTimeline } from '../view/timelines.ts';

/** The wall's name among the timelines and among the things that play. */
export const WALL_ID = 'the wall';
export const WALL_LINKS: Links = { linkCursor: true, linkZoom: true };

const SPREAD_COUNT = 6;

const byPanel = new Map<string, Timeline>();
let isMerging = false;

/** Frames that are numbered have no place among times, and count only if no panel has times. */
export function mergeTimelines(timelines: Timeline[]): Timeline | undefined {
  const withFrames = timelines.filter(({ times }) => times.length > 0);
  const { unit } = withFrames.find((each) => each.unit === 's') ?? withFrames[0] ?? {};
  const alike = withFrames.filter((each) => each.unit === unit);
  // A stack of maps has slices even if it has no times.
  if (alike.length === 0) return timelines.find(({ slices }) => slices);
  const moving = alike.filter(({ times }) => times.length > 1);
  const openings = (moving.length > 0 ? moving : alike).map(({ opening }) => opening);
  const latest = Math.max(...openings);
  const allHaveData = moving.every(({ times }) => times[times.length - 1] >= latest);
  return {
    times: mergedTimes(alike.map(({ times }) => times)),
    unit,
    slices: timelines.find(({ slices }) => slices)?.slices,
    opening: allHaveData ? latest : Math.min(...openings),
  };
}

export function setPanelTimeline(panelId: string, timeline: Timeline | undefined): void {
  if (timeline) byPanel.set(panelId, timeline);
  else byPanel.delete(panelId);
  if (isMerging) return;
  isMerging = true;
  // The panels of one drawing report together.
  queueMicrotask(() => {
    isMerging = false;
    setTimeline(WALL_ID, mergeTimelines([...byPanel.values()]));
  });
}

export const wallTransport = (): Transport | undefined =>
  useView.getState().wall?.times ? undefined : transportOf(WALL_ID, WALL_LINKS);

/** Picks a few frames at even steps through the loop, or else through the whole timeline. */
export function spreadTimes(timeline: Timeline): number[] {
  const times = timesInLoop(timeline.times, useView.getState().loop);
  const count = Math.min(SPREAD_COUNT, times.length);
  return Array.from(
    { length: count },
    (_, i) => times[Math.round((i * (times.length - 1)) / Math.max(1, count - 1))],
  );
}
