import { OrthographicView, type Layer, type PickingInfo } from '@deck.gl/core';
import { PathLayer, ScatterplotLayer, SolidPolygonLayer } from '@deck.gl/layers';
import { DeckGL } from '@deck.gl/react';
import { useState, type ReactNode } from 'react';
import type { Interval } from '../../../model/graphs/arrays.ts';
import { isClosed } from '../../../plot/layered/outlines.ts';
import type { Feature, LayerId } from '../../../plot/layered/picture.ts';
import { APPEARANCE, colourOf, tooltip } from './appearance.ts';
import { Rulers, RULER_ROOM } from './Rulers.tsx';
import type { ViewProps } from './viewProps.ts';

const VIEW = new OrthographicView({ flipY: false });
const FILLED: LayerId[] = ['vessel', 'coils'];
/** A closed outline larger than this share of the picture's width is a wall, not a piece of metal to fill. */
const MAX_FILLED_WIDTH = 0.35;

const length = ([min, max]: Interval): number => max - min;
const middle = ([min, max]: Interval): number => (min + max) / 2;

function layersOf({ picture, visible, scheme }: ViewProps): Layer[] {
  const isSmall = ({ points }: Feature): boolean => {
    const radii = points.filter((_, i) => i % 2 === 0);
    return Math.max(...radii) - Math.min(...radii) < MAX_FILLED_WIDTH * length(picture.bounds.r);
  };
  return visible.flatMap((id): Layer[] => {
    const data = picture.features.filter(({ layer }) => layer === id);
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

function describe({ object, coordinate }: PickingInfo<Feature>): string | undefined {
  if (!object || !coordinate) return undefined;
  return object.points.length === 2
    ? object.label
    : `${object.label}\nR ${coordinate[0].toFixed(3)} m, Z ${coordinate[1].toFixed(3)} m`;
}

/** R across and Z upwards, at one scale. */
export function CrossSection(props: ViewProps): ReactNode {
  const { size, picture, onError } = props;
  const [width, height] = [size.width - RULER_ROOM.left, size.height - RULER_ROOM.bottom];
  const { r, z } = picture.bounds;
  const [moved, setMoved] = useState<{ target: [number, number]; zoom: number }>();
  const { target, zoom } = moved ?? {
    target: [middle(r), middle(z)],
    zoom: Math.log2(0.95 * Math.min(width / length(r), height / length(z))),
  };
  const around = (centre: number, pixels: number): Interval => [
    centre - pixels / 2 / 2 ** zoom,
    centre + pixels / 2 / 2 ** zoom,
  ];
  return (
    <>
      <Rulers size={size} r={around(target[0], width)} z={around(target[1], height)} />
      <DeckGL
        style={{ left: `${RULER_ROOM.left}px` }}
        width={width}
        height={height}
        views={VIEW}
        viewState={{ target: [target[0], target[1]], zoom, minZoom: 0, maxZoom: 18 }}
        onViewStateChange={({ viewState }) =>
          setMoved({
            target: viewState.target as [number, number],
            zoom: viewState.zoomX ?? (viewState.zoom as number),
          })
        }
        controller
        pickingRadius={5}
        layers={layersOf(props)}
        getTooltip={(info) => tooltip(describe(info))}
        onError={onError}
      />
    </>
  );
}
