import { expose } from 'comlink';
import { packing } from '../src/web/files/upload/packing.ts';

expose(packing);
