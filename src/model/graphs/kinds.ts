/** The kinds of graph. Code asks this table about a graph, and never compares the name of its type. */

/** What the values of a graph can depend on. `radial` also counts the maps of a stack. */
export type Coordinate = 'time' | 'radial' | 'r' | 'z';

/** A quantity that a graph takes from a file. */
export type GraphVariable = Coordinate | 'value';

/** What an axis of a dataset runs along: a coordinate, the rows of a family, or a curve's points. */
export type DataAxis = Coordinate | 'series' | 'point';

export interface GraphKind {
  /** The kind's name in the graph editor. */
  label: string;
  /** The button of the Graphs page's toolbar that shows graphs of this kind. */
  filter: '0D' | '1D' | '2D' | 'Other';
  /** Lines and maps show a value against coordinates. Curves and points show positions (R, Z). */
  drawnAs: 'lines' | 'map' | 'curves' | 'points';
  horizontal: GraphVariable;
  vertical: GraphVariable;
  /** The graph shows one time at once and can be played. Otherwise time runs along its plot. */
  hasFrames: boolean;
  /** The variables in the order of the editor, with the names that they have in a custom graph. */
  variables: Partial<Record<GraphVariable, string>>;
  /** The axes that the values can have, in the order in which most files store them. */
  axes: DataAxis[];
  /** The axes without which there is nothing to draw, with the horizontal one first. */
  requiredAxes: DataAxis[];
}

const KINDS = {
  '0D': {
    label: 'Trace over time',
    filter: '0D',
    drawnAs: 'lines',
    horizontal: 'time',
    vertical: 'value',
    hasFrames: false,
    variables: { time: 'Time', value: 'Values' },
    axes: ['time', 'series'],
    requiredAxes: ['time'],
  },
  '1D': {
    label: 'Profile along a coordinate',
    filter: '1D',
    drawnAs: 'lines',
    horizontal: 'radial',
    vertical: 'value',
    hasFrames: true,
    variables: { time: 'Time', value: 'Values', radial: 'Coordinate' },
    axes: ['time', 'radial', 'series'],
    requiredAxes: ['radial'],
  },
  '2D': {
    label: 'Map',
    filter: '2D',
    drawnAs: 'map',
    horizontal: 'r',
    vertical: 'z',
    hasFrames: true,
    variables: { time: 'Time', value: 'Values', r: 'Across', z: 'Upwards' },
    axes: ['time', 'r', 'z'],
    requiredAxes: ['r', 'z'],
  },
  '3D': {
    label: 'Stack of maps',
    filter: 'Other',
    drawnAs: 'map',
    horizontal: 'r',
    vertical: 'z',
    hasFrames: true,
    variables: {
      time: 'Time',
      value: 'Values',
      radial: 'Second slider',
      r: 'Across',
      z: 'Upwards',
    },
    axes: ['time', 'radial', 'r', 'z'],
    requiredAxes: ['r', 'z', 'radial'],
  },
  PB: {
    label: 'Curve',
    filter: '1D',
    drawnAs: 'curves',
    horizontal: 'r',
    vertical: 'z',
    hasFrames: true,
    variables: { time: 'Time', r: 'Across', z: 'Upwards' },
    axes: ['time', 'series', 'point'],
    requiredAxes: ['point'],
  },
  XY: {
    label: 'Points',
    filter: '1D',
    drawnAs: 'points',
    horizontal: 'r',
    vertical: 'z',
    hasFrames: true,
    variables: { time: 'Time', r: 'Across', z: 'Upwards' },
    axes: ['time', 'point'],
    requiredAxes: [],
  },
  TM: {
    label: 'Map over time',
    filter: '2D',
    drawnAs: 'map',
    horizontal: 'time',
    vertical: 'radial',
    hasFrames: false,
    variables: { time: 'Time', value: 'Values', radial: 'Coordinate' },
    axes: ['time', 'radial'],
    requiredAxes: ['time', 'radial'],
  },
} satisfies Record<string, GraphKind>;

/** The name of a kind in the API and in stored graphs. */
export type GraphType = keyof typeof KINDS;

export const GRAPH_KINDS: Record<GraphType, GraphKind> = KINDS;
export const GRAPH_TYPES = Object.keys(KINDS) as GraphType[];
/** A map over time comes only from a formula, so no file is mapped to one. */
export const MAPPED_TYPES = GRAPH_TYPES.filter((type) => type !== 'TM');

export const kindOf = (graph: { type: { name: GraphType } }): GraphKind =>
  GRAPH_KINDS[graph.type.name];

export const variablesOf = (kind: GraphKind): GraphVariable[] =>
  Object.keys(kind.variables) as GraphVariable[];

export const isMap = (kind: GraphKind): boolean => kind.drawnAs === 'map';

/** Curves and points have no value: their datasets hold the R and the Z of each point. */
export const isGeometry = (kind: GraphKind): boolean =>
  kind.drawnAs === 'curves' || kind.drawnAs === 'points';

/** The variable whose axes set the lengths that all others must have: the value, or a curve's R. */
export const mainOf = (kind: GraphKind): GraphVariable => (isGeometry(kind) ? 'r' : 'value');

/** A profile is a line along a coordinate other than time. */
export const isProfile = (kind: GraphKind): boolean => kind.drawnAs === 'lines' && kind.hasFrames;

/** A stack of maps has a second slider, which chooses the slice that is shown. */
export const hasSlices = (kind: GraphKind): boolean =>
  kind.axes.includes('r') && kind.axes.includes('radial');

/** A map over time shows all the frames of a profile side by side, as a spectrogram does. */
export const isTimeMap = (kind: GraphKind): boolean => isMap(kind) && kind.horizontal === 'time';

export const allowsErrorBars = (kind: GraphKind): boolean => kind.drawnAs === 'lines';
