import type { CardSpec, Timeline } from '../../../plot/card/request.ts';

/** The panels of a movie, as they were when its dialog opened. */
export interface MovieSubject {
  /** The file is named after this. */
  name: string;
  specs: CardSpec[];
  columns: number;
  timeline: Timeline;
}

export interface FigurePanel {
  name: string;
  spec: CardSpec;
}

/** Names a panel of the wall fully, whereas its caption leaves out what all have in common. */
export function wallPanelName({ graph, panel, namesTime, time }: CardSpec): string {
  const title = panel?.title ?? '';
  const parts = [!title.includes(graph.name) && graph.name, title];
  const at = namesTime && time !== undefined ? ` at ${Number(time.toPrecision(7))}` : '';
  return parts.filter(Boolean).join(' · ') + at;
}
