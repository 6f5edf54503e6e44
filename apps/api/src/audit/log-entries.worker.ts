import { serve } from '../background/thread.js';
import { makeEntries } from './log-entries.js';

serve(makeEntries);
