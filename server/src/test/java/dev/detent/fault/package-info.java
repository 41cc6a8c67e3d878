/**
 * Breaks real node processes and a real MySQL, and checks what the cluster promised against the
 * jobs' own record. Everything that is broken here was started here, on loopback.
 */
package dev.detent.fault;
