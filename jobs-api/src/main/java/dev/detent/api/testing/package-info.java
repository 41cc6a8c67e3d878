/** Runs a job in a unit test, with no server. */
package dev.detent.api.testing;
