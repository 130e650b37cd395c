import { create } from 'zustand';
import type { Timeline } from '../../../plot/card/request.ts';

/** The slider points of each loaded card, by graph id. */
export const useTimelines = create<Record<string, Timeline | undefined>>(() => ({}));

export function setTimeline(graphId: string, timeline: Timeline | undefined): void {
  useTimelines.setState({ [graphId]: timeline });
}
