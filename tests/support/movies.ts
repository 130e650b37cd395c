import type { Page } from '@playwright/test';
import { Picture } from './pictures.ts';

/** Has the browser's own player decode a movie, in a blank page, and takes the frames of these indices. */
export async function playMovie(page: Page, bytes: Buffer, frameRate: number, indices: number[]) {
  const blank = await page.context().newPage();
  const { duration, images } = await blank.evaluate(
    async ({ base64, seconds, frameSeconds }) => {
      const video = document.createElement('video');
      const next = (event: string) =>
        new Promise((resolve, reject) => {
          video.addEventListener(event, resolve, { once: true });
          video.addEventListener('error', () => reject(new Error(video.error!.message)));
        });
      const file = Uint8Array.from(atob(base64), (character) => character.charCodeAt(0));
      video.src = URL.createObjectURL(new Blob([file]));
      await next('loadeddata');
      const canvas = Object.assign(document.createElement('canvas'), {
        width: video.videoWidth,
        height: video.videoHeight,
      });
      const taken: string[] = [];
      for (const second of seconds) {
        video.currentTime = second;
        await next('seeked');
        // On a busy machine, the player still shows the frame from before for a moment.
        let frame = new VideoFrame(video);
        while (Math.abs(frame.timestamp / 1e6 + frameSeconds / 2 - second) > frameSeconds / 2) {
          frame.close();
          await new Promise((resolve) => setTimeout(resolve, 10));
          frame = new VideoFrame(video);
        }
        canvas.getContext('2d')!.drawImage(frame, 0, 0);
        frame.close();
        taken.push(canvas.toDataURL().split(',')[1]);
      }
      return { duration: video.duration, images: taken };
    },
    {
      base64: bytes.toString('base64'),
      seconds: indices.map((i) => (i + 0.5) / frameRate),
      frameSeconds: 1 / frameRate,
    },
  );
  await blank.close();
  return { duration, frames: images.map((image) => new Picture(Buffer.from(image, 'base64'))) };
}
