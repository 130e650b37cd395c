import {
  AmbientLight,
  DirectionalLight,
  LightingEffect,
  OrbitView,
  type PickingInfo,
} from '@deck.gl/core';
import { SimpleMeshLayer } from '@deck.gl/mesh-layers';
import { DeckGL } from '@deck.gl/react';
import { useState, type ReactNode } from 'react';
import type { Solid } from '../../../plot/layered/picture.ts';
import { colourOf, tooltip } from './appearance.ts';
import type { ViewProps } from './viewProps.ts';

const VIEW = new OrbitView({ orbitAxis: 'Z', fovy: 25, near: 0.05 });

function lighting(): LightingEffect[] {
  const ambient = new AmbientLight({ intensity: 1 });
  const key = new DirectionalLight({ intensity: 1, direction: [0.5, 1, -1.2] });
  const fill = new DirectionalLight({ intensity: 0.5, direction: [-1, 0.3, 0.6] });
  return [new LightingEffect({ ambient, key, fill })];
}

/** Draws the cross-section revolved about the Z axis, and cut open towards the viewer. */
export function Torus({ picture, visible, size, scheme, onError }: ViewProps): ReactNode {
  const { r, z } = picture.bounds;
  const [effects] = useState(lighting);
  const [start] = useState(() => {
    const across = 2 * r[1];
    const upwards = z[1] - z[0] + 0.9 * r[1];
    const zoom = Math.log2(0.85 * Math.min(size.width / across, size.height / upwards));
    return {
      target: [0, 0, (z[0] + z[1]) / 2] as [number, number, number],
      zoom,
      rotationX: 22,
      rotationOrbit: 20,
      minZoom: zoom - 2,
      maxZoom: zoom + 6,
    };
  });
  const layers = picture.solids.map((solid, index) => {
    const { positions, normals, indices } = solid;
    return new SimpleMeshLayer<Solid>({
      id: `solid ${index}`,
      data: [solid],
      visible: visible.includes(solid.layer),
      mesh: {
        attributes: {
          positions: { value: positions, size: 3 },
          normals: { value: normals, size: 3 },
        },
        indices: { value: indices, size: 1 },
      },
      getPosition: [0, 0, 0],
      getColor: colourOf(solid, scheme),
      material: { ambient: 0.5, diffuse: 0.55, shininess: 40, specularColor: [40, 40, 40] },
      pickable: true,
    });
  });
  return (
    <DeckGL
      views={VIEW}
      initialViewState={start}
      controller
      effects={effects}
      layers={layers}
      getTooltip={({ object }: PickingInfo<Solid>) => tooltip(object?.label)}
      onError={onError}
    />
  );
}
