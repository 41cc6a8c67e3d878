package com.example.spring;

import org.quartz.Job;
import org.quartz.JobExecutionContext;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.context.annotation.Scope;
import org.springframework.stereotype.Component;

/** A Quartz job that is a bean. It is a prototype, since each run's params reach its setter. */
@Component
@Scope("prototype")
public class SendInvoice implements Job {
  private static final Logger log = LoggerFactory.getLogger(SendInvoice.class);

  private final Invoices invoices;
  private String customer = "everyone";

  public SendInvoice(Invoices invoices) {
    this.invoices = invoices;
  }

  public void setCustomer(String customer) {
    this.customer = customer;
  }

  @Override
  public void execute(JobExecutionContext context) {
    String invoice = invoices.send(customer);
    log.info("Sent: {}", invoice);
    context.setResult(invoice);
  }
}
