export { combineRows, dotRows, multiply } from './products';
export { addRingFlux } from './ringFlux';
