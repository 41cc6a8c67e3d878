package com.example.spring;

import java.util.concurrent.atomic.AtomicInteger;
import org.springframework.beans.factory.annotation.Value;
import org.springframework.stereotype.Service;

/** Stands for the services that an application's jobs call. */
@Service
public class Invoices {
  private final AtomicInteger lastNumber = new AtomicInteger();
  private final String currency;

  public Invoices(@Value("${billing.currency}") String currency) {
    this.currency = currency;
  }

  public String send(String customer) {
    return "Invoice " + lastNumber.incrementAndGet() + " to " + customer + ", in " + currency;
  }
}
