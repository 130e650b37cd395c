import type { Page } from '@playwright/test';

export interface CardBox {
  x: number;
  y: number;
  width: number;
  height: number;
}

/** A page that shows the twelve maps. */
export interface Contender {
  subject: string;
  page: Page;
  play: () => Promise<void>;
  pause: () => Promise<void>;
  /** How many times all twelve have been drawn. */
  picturesDrawn: () => Promise<number>;
}
