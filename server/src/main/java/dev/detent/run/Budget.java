package dev.detent.run;

/** The reasons for which a run may be tried again. Each is counted apart from the others. */
public enum Budget {
  NODE_LOSS
}
