import type { CardReply } from '../../plot/card/request.ts';

/**
 * Puts a picture from the worker on a canvas. `ratio` is the number of device pixels in one CSS
 * pixel.
 */
export function showPicture(
  canvas: HTMLCanvasElement,
  { pixels, size }: NonNullable<CardReply['picture']>,
  ratio: number,
): void {
  if (canvas.width !== size.width || canvas.height !== size.height) {
    Object.assign(canvas, size);
    // Stretched to a fractional size, it would be blurred and slow to composite.
    canvas.style.cssText = `width: ${size.width / ratio}px; height: ${size.height / ratio}px`;
  }
  if (pixels instanceof ImageBitmap)
    return canvas.getContext('bitmaprenderer', { alpha: false })!.transferFromImageBitmap(pixels);
  const context = canvas.getContext('2d', { alpha: false })!;
  for (const { pixels: rows, rowWidth, part, x, y } of pixels) {
    const image = new ImageData(rows, rowWidth);
    context.putImageData(image, x - part.x, y - part.y, part.x, part.y, part.width, part.height);
  }
}
