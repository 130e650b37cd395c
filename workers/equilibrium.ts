import { expose } from 'comlink';
import { createSolving } from '../src/web/builder/plasma/solving.ts';

expose(createSolving());
