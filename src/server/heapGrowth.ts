import { setFlagsFromString } from 'node:v8';

/**
 * Makes every thread collect its garbage once its heap has grown by a quarter. By default V8 lets a
 * heap grow up to fourfold, which costs a busy server about 80 MiB.
 */
export function limitHeapGrowth(): void {
  setFlagsFromString('--heap-growing-percent=25');
}
