/** English words that carry grammar and no subject. Negations are not among them, since they mark complaints. */
export const COMMON_ENGLISH =
  `a about after again all also am an and any are as at be because been before being both but by
can could did do does doing down during each for from had has have having he her here hers him his how i i'd i'll i'm i've if
in into is it it's its just me more most my of off on once only or other our ours out over own same she should so some such
than that that's the their theirs them then there these they this those through to too under until up us very was we were
what when where which while who whom why will with would you you're your yours`.split(/\s+/);
