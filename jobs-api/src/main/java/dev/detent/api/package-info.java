/**
 * What job authors compile against. Start at {@link dev.detent.api.Job}. It needs the JDK alone,
 * and the server provides it at run time.
 */
package dev.detent.api;
