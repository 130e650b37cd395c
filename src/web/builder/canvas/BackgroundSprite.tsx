import { Texture } from 'pixi.js';
import { useEffect, useState, type ReactNode } from 'react';
import type { Background } from '../editor/state.ts';

export function useImageTexture(file: File | undefined): Texture | undefined {
  const [loaded, setLoaded] = useState<{ file: File; texture: Texture }>();
  useEffect(() => {
    if (!file) return;
    const loading = createImageBitmap(file).then((bitmap) => {
      const texture = Texture.from(bitmap);
      setLoaded({ file, texture });
      return texture;
    });
    return () => void loading.then((texture) => texture.destroy(true));
  }, [file]);
  return loaded?.file === file ? loaded?.texture : undefined;
}

export function BackgroundSprite({
  background,
  texture,
  zoom,
}: {
  background: Background;
  texture: Texture;
  zoom: number;
}): ReactNode {
  const { centre, width, opacity } = background;
  return (
    <pixiSprite
      texture={texture}
      anchor={0.5}
      alpha={opacity}
      x={centre.x * zoom}
      y={-centre.y * zoom}
      scale={(width * zoom) / texture.width}
    />
  );
}
