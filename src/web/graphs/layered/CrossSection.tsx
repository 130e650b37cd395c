import { OrthographicView, type Layer, type PickingInfo } from '@deck.gl/core';
import { PathLayer, ScatterplotLayer, SolidPolygonLayer } from '@deck.gl/layers';
import { DeckGL } from '@deck.gl/react';
import { useMemo, useState, type ReactNode } from 'react';
import type { Interval } from '../../../model/graphs/arrays.ts';
import { formatQuantity } from '../../../plot/axis/quantity.ts';
import { isClosed } from '../../../plot/layered/outlines.ts';
import type { Feature, LayerId } from '../../../plot/layered/picture.ts';
import { flatten, tex } from '../../../plot/text/richText.ts';
import { APPEARANCE, colourOf, tooltip } from './appearance.ts';
import { Rulers, RULER_ROOM } from './Rulers.tsx';
import type { ViewProps } from './viewProps.ts';

const VIEW = new OrthographicView({ flipY: false });
const FILLED: LayerId[] = ['vessel', 'coils'];
/** A closed outline larger than this share of the picture's width is a wall, not a piece of metal to fill. */
const MAX_FILLED_WIDTH = 0.35;

/** The share of the view that the whole picture takes at first. */
const FIRST_SHARE = 0.95;

const length = ([min, max]: Interval): number => max - min;
const middle = ([min, max]: Interval): number => (min + max) / 2;

function layersOf(
  features: Feature[],
  widthOfAll: number,
  { visible, scheme }: ViewProps,
): Layer[] {
  const isSmall = ({ points }: Feature): boolean => {
    const radii = points.filter((_, i) => i % 2 === 0);
    return Math.max(...radii) - Math.min(...radii) < MAX_FILLED_WIDTH * widthOfAll;
  };
  return visible.flatMap((id): Layer[] => {
    const data = features.filter(({ layer }) => layer === id);
    const { size } = APPEARANCE[id];
    const shared = {
      data,
      pickable: true,
      positionFormat: 'XY' as const,
      updateTriggers: { all: scheme },
    };
    const colour = (feature: Feature): ReturnType<typeof colourOf> => colourOf(feature, scheme);
    if (id === 'axis' || id === 'xPoints') {
      const getPosition = ({ points: [r, z] }: Feature): [number, number] => [r, z];
      return [
        new ScatterplotLayer<Feature>({
          ...shared,
          id,
          getPosition,
          getFillColor: colour,
          getRadius: size,
          radiusUnits: 'pixels',
        }),
      ];
    }
    const line = new PathLayer<Feature>({
      ...shared,
      id,
      getPath: ({ points }) => points,
      getColor: colour,
      getWidth: size,
      widthUnits: 'pixels',
      jointRounded: true,
    });
    if (!FILLED.includes(id)) return [line];
    const fill = new SolidPolygonLayer<Feature>({
      ...shared,
      id: `${id} fill`,
      data: data.filter((feature) => isClosed(feature.points) && isSmall(feature)),
      getPolygon: ({ points }) => points,
      getFillColor: colour,
      opacity: 0.2,
    });
    return [fill, line];
  });
}

/**
 * Draws a map's contours and outlines. deck.gl has one scale and float32 numbers, so it is given
 * pixels of the first view, measured from its middle. A metre is equally long both ways in a
 * cross-section, and any other map is stretched to fill the view.
 */
export function CrossSection(props: ViewProps): ReactNode {
  const { size, picture, onError } = props;
  const { bounds, axes, isCrossSection } = picture;
  const width = size.width - RULER_ROOM.left;
  const height = size.height - RULER_ROOM.bottom;
  const fits = [width / length(bounds.r), height / length(bounds.z)];
  const [scaleX, scaleY] = fits.map(
    (fit) => FIRST_SHARE * (isCrossSection ? Math.min(...fits) : fit),
  );
  const toX = (placed: number): number => middle(bounds.r) + placed / scaleX;
  const toY = (placed: number): number => middle(bounds.z) + placed / scaleY;
  const features = useMemo(() => {
    const place = (value: number, i: number): number =>
      i % 2 === 0 ? (value - middle(bounds.r)) * scaleX : (value - middle(bounds.z)) * scaleY;
    return picture.features.map((feature) => ({ ...feature, points: feature.points.map(place) }));
  }, [picture, bounds, scaleX, scaleY]);

  // The moved view is kept in the map's own units, so that it stays put while the bounds change in play.
  const [moved, setMoved] = useState<{ x: number; y: number; pixelsPerX: number }>();
  const target: [number, number] = moved
    ? [(moved.x - middle(bounds.r)) * scaleX, (moved.y - middle(bounds.z)) * scaleY]
    : [0, 0];
  const zoom = moved ? Math.log2(moved.pixelsPerX / scaleX) : 0;
  const inView = (centre: number, pixels: number, toValue: typeof toX): Interval => [
    toValue(centre - pixels / 2 / 2 ** zoom),
    toValue(centre + pixels / 2 / 2 ** zoom),
  ];
  const x = { ...axes.r, log: false, range: inView(target[0], width, toX) };
  const y = { ...axes.z, log: false, range: inView(target[1], height, toY) };

  function describe({ object, coordinate }: PickingInfo<Feature>): string | undefined {
    if (!object || !coordinate) return undefined;
    if (object.points.length === 2) return object.label;
    const place = [toX(coordinate[0]), toY(coordinate[1])].map((value, i) => {
      const { label, unit, range } = [x, y][i];
      const step = 10 ** Math.floor(Math.log10(length(range) / 1000));
      return `${flatten(tex(label))} ${formatQuantity(Math.round(value / step) * step, unit, 10 * step)}`;
    });
    return `${object.label}\n${place.join(', ')}`;
  }

  return (
    <>
      <Rulers size={size} x={x} y={y} />
      <DeckGL
        style={{ left: `${RULER_ROOM.left}px` }}
        width={width}
        height={height}
        views={VIEW}
        viewState={{ target, zoom, minZoom: -6, maxZoom: 10 }}
        onViewStateChange={({ viewState }) => {
          const [across, up] = viewState.target as number[];
          const pixelsPerX = scaleX * 2 ** (viewState.zoomX ?? (viewState.zoom as number));
          setMoved({ x: toX(across), y: toY(up), pixelsPerX });
        }}
        controller
        pickingRadius={5}
        layers={layersOf(features, length(bounds.r) * scaleX, props)}
        getTooltip={(info) => tooltip(describe(info))}
        onError={onError}
      />
    </>
  );
}
