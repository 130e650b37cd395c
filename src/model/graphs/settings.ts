/** The parts of a user's preferences that shape graphs. A value that fails its schema takes the default. */
import { Type, type Static } from 'typebox';

export const graphLayoutSettingsSchema = Type.Object({
  columns: Type.Integer({ minimum: 1, maximum: 4, default: 2 }),
  cellAspectRatio: Type.Integer({ minimum: 1, maximum: 6, default: 3 }),
  hiddenGraphs: Type.Array(Type.String(), { default: [] }),
  tallGraphs: Type.Array(Type.String(), { default: [] }),
  alwaysHideUnmapped: Type.Boolean({ default: false }),
  graphOrder: Type.Union([Type.Record(Type.String(), Type.Number()), Type.Null()], {
    default: null,
  }),
  showFloatingSettingsButton: Type.Boolean({ default: true }),
});
export type GraphLayoutSettings = Static<typeof graphLayoutSettingsSchema>;

export const graphSettingsSchema = Type.Object({
  plotGrid: Type.Boolean({ default: false }),
  axesLabels: Type.Boolean({ default: true }),
  lineMarkers: Type.Boolean({ default: true }),
  lineMarkersSize: Type.Number({ minimum: 1, maximum: 50, default: 5 }),
  lineWidth: Type.Number({ minimum: 1, maximum: 10, default: 2 }),
  legend: Type.Boolean({ default: true }),
  legendPosition: Type.Enum(['top-right', 'bottom-right'], { default: 'top-right' }),
  legendFlow: Type.Enum(['horizontal', 'vertical'], { default: 'horizontal' }),
  legendLabelContent: Type.Enum(['file', 'signal', 'fileAndSignal'], { default: 'file' }),
  contourStyle: Type.Enum(['filled', 'contour', 'single-color'], { default: 'filled' }),
  contourLevels: Type.Integer({ minimum: 2, maximum: 60, default: 20 }),
  colorScale: Type.Enum(['jet', 'viridis', 'diverging'], { default: 'jet' }),
  valueRange: Type.Enum(['frame', 'all'], { default: 'frame' }),
  boundaryOnMaps: Type.Boolean({ default: false }),
  vesselOnMaps: Type.Boolean({ default: false }),
  linkCursor: Type.Boolean({ default: true }),
  linkZoom: Type.Boolean({ default: true }),
});
export type GraphSettings = Static<typeof graphSettingsSchema>;

const colour = (fallback: string): Type.TString =>
  Type.String({ pattern: '^#[0-9a-fA-F]{6}([0-9a-fA-F]{2})?$', default: fallback });
const side = (fallback: number): Type.TInteger =>
  Type.Integer({ minimum: 100, maximum: 10_000, default: fallback });
const fontSize = (fallback: number): Type.TNumber =>
  Type.Number({ minimum: 1, maximum: 100, default: fallback });
const gap = (fallback: number): Type.TNumber =>
  Type.Number({ minimum: 0, maximum: 2000, default: fallback });
const markerSize = Type.Number({ minimum: 1, maximum: 10, default: 4 });
const lineDrawMode = Type.Enum(['lines', 'markers', 'lines+markers'], { default: 'lines' });

export const imageSettingsSchema = Type.Object({
  format: Type.Enum(['jpeg', 'png', 'webp', 'svg'], { default: 'png' }),
  width: side(1000),
  height: side(800),
  scale: Type.Number({ minimum: 0.1, maximum: 4, default: 1 }),
  lockAspectRatio: Type.Boolean({ default: false }),
  background: Type.Object({ color: colour('#ffffffff') }),
  font: Type.Object({ color: colour('#212529ff'), size: fontSize(12) }),
  title: Type.Object({
    show: Type.Boolean({ default: true }),
    font: Type.Object({ size: fontSize(15) }),
  }),
  grid: Type.Object({
    color: colour('#dee2e6ff'),
    vertical: Type.Boolean({ default: false }),
    horizontal: Type.Boolean({ default: false }),
    dashType: Type.Enum(['solid', 'dot', 'dash', 'longdash', 'dashdot', 'longdashdot'], {
      default: 'solid',
    }),
  }),
  legend: Type.Object({ show: Type.Boolean({ default: true }) }),
  margin: Type.Object({
    bottom: gap(20),
    left: gap(20),
    right: gap(20),
    top: gap(20),
    titleTopBuffer: gap(70),
  }),
  series: Type.Object({
    lineDrawMode,
    markerSize,
    /** The overrides are keyed by the series' position in the legend. */
    overrides: Type.Record(
      Type.String(),
      Type.Partial(Type.Object({ color: colour('#000000ff'), lineDrawMode, markerSize })),
      { default: {} },
    ),
  }),
});
export type ImageSettings = Static<typeof imageSettingsSchema>;

export const imagePresetSchema = Type.Object({
  id: Type.String(),
  title: Type.String({ minLength: 1, maxLength: 100, default: 'preset' }),
  state: imageSettingsSchema,
});
export type ImagePreset = Static<typeof imagePresetSchema>;
