/** Draws any number of plates as two meshes, which need no triangulation and no texture. */
import { Geometry, Mesh, Shader, type Container } from 'pixi.js';
import { useLayoutEffect, useRef, type ReactNode } from 'react';
import fragment from '../../../../shaders/plate.frag?raw';
import vertex from '../../../../shaders/plate.vert?raw';
import type { Shape } from '../../../model/replica/replica.ts';
import { colourBytes } from '../../../plot/colours.ts';

/** The corners that each mesh joins. Edges are hairlines, so the meshes serve every zoom. */
const PARTS = [
  { topology: 'triangle-list', corners: [0, 1, 2, 0, 2, 3], opacity: 0.3 },
  { topology: 'line-list', corners: [0, 1, 1, 2, 2, 3, 3, 0], opacity: 1 },
] as const;

const shader = Shader.from({ gl: { vertex, fragment, name: 'plate' } });

/** The four premultiplied bytes of a colour, as one word. */
function packed(colour: string, opacity: number): number {
  const bytes = Uint8Array.from(colourBytes(colour), (byte) => Math.round(byte * opacity));
  return new Uint32Array(bytes.buffer)[0];
}

function meshesOf({ plates, colours }: Omit<PlatesProps, 'zoom'>): Mesh<Geometry, Shader>[] {
  // One plate of no size stands for none, so that the shaders are compiled before the first drawing comes.
  const count = Math.max(1, plates.length);
  const positions = new Float32Array(8 * count);
  let at = 0;
  for (const { points } of plates) {
    for (const { x, y } of points) {
      positions[at++] = x;
      positions[at++] = -y;
    }
  }
  return PARTS.map(({ topology, corners, opacity }) => {
    const words = new Map([...new Set(colours)].map((colour) => [colour, packed(colour, opacity)]));
    const aColour = new Uint32Array(4 * count);
    const indexBuffer = new Uint32Array(corners.length * count);
    for (let plate = 0; plate < plates.length; plate++) {
      aColour.fill(words.get(colours[plate])!, 4 * plate, 4 * plate + 4);
      for (let k = 0; k < corners.length; k++)
        indexBuffer[corners.length * plate + k] = 4 * plate + corners[k];
    }
    const attributes = {
      aPosition: { buffer: positions, format: 'float32x2' },
      aColour: { buffer: aColour, format: 'unorm8x4' },
    } as const;
    return new Mesh({ geometry: new Geometry({ attributes, indexBuffer, topology }), shader });
  });
}

interface PlatesProps {
  plates: readonly Shape[];
  /** The colour of each plate. */
  colours: readonly string[];
  zoom: number;
}

export function Plates({ plates, colours, zoom }: PlatesProps): ReactNode {
  const container = useRef<Container>(null);
  useLayoutEffect(() => {
    const meshes = meshesOf({ plates, colours });
    container.current!.addChild(...meshes);
    return () => {
      for (const mesh of meshes) {
        const { geometry } = mesh;
        mesh.destroy();
        geometry?.destroy(true);
      }
    };
  }, [plates, colours]);
  return <pixiContainer ref={container} scale={zoom} />;
}
