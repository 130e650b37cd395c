import { readSpooledBody } from '../src/server/http/bodyReading.ts';
import { serve } from '../src/server/threads/inThread.ts';

serve({ readSpooledBody });
