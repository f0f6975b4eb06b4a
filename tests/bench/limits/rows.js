// Every limit that the manual states and past which something is refused. A row has
//   limit                 the greatest size or number that must go through
//   names                 what the refusal must say
//   send(given, input)    which gives the refusal's message, or nothing if it went through
// and may have
//   far                   the size that is far past the limit: a thousand times it by default, and 0 for none
//   input(size, given)    which makes what is sent, before the clock starts
//   prepare(given)        whose result joins `given`: the `relay`, its `model`, a `session` and a short `document` in it
//   config                the relay's config file
//   threads               how many threads the cap on memory must allow for
//   isLogged              if the refusal is itself stored, as a failed reply is
//   waits                 if the refusal is due only after a wait
import { APP } from './app_rows.js';
import { COUNTS, PICTURES, TEXTS } from './command_rows.js';
import { FILES, IMPORTS } from './file_rows.js';
import { MODELS, REQUESTS } from './relay_rows.js';

export const ROWS = { ...TEXTS, ...COUNTS, ...PICTURES, ...IMPORTS, ...FILES, ...MODELS, ...REQUESTS, ...APP };
