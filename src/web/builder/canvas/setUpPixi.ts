import 'pixi.js/unsafe-eval';
import { extend } from '@pixi/react';
import { Container, GlLimitsSystem, Graphics, Sprite, Ticker } from 'pixi.js';
import { isSoftware } from '../../../plot/gl/renderer.ts';

// Pixi's shader picks among as many textures as the device allows, for every pixel, and has no
// setting for it. A drawing has at most one.
Object.defineProperty(GlLimitsSystem.prototype, 'maxBatchableTextures', {
  get: () => 1,
  set() {},
});

/**
 * Graphics that are always batched. Otherwise Pixi compiles a second shader for the first large
 * one, in the middle of an import or a drag.
 */
class BatchedGraphics extends Graphics {
  constructor(...options: ConstructorParameters<typeof Graphics>) {
    super(...options);
    this.context.batchMode = 'batch';
  }
}

extend({ Container, Graphics: BatchedGraphics, Sprite });
// Pixi's system ticker would wake an idle page on every frame.
Ticker.system.autoStart = false;

function hasGraphicsCard(): boolean {
  const gl = new OffscreenCanvas(1, 1).getContext('webgl');
  return !gl || !isSoftware(gl);
}

export const PIXI_OPTIONS = {
  preference: 'webgl',
  autoStart: false,
  autoDensity: true,
  // In software, smoothing the edges would make each frame several times slower.
  antialias: hasGraphicsCard(),
  eventFeatures: { move: false, globalMove: false, click: false, wheel: false },
} as const;
