<configuration>
  <appender name="terminal" class="ch.qos.logback.core.ConsoleAppender">
    <target>System.err</target>
    <encoder>
      <pattern>%d{yyyy-MM-dd'T'HH:mm:ss.SSSX,UTC} %-5level %logger{0}: %msg%n</pattern>
    </encoder>
  </appender>

  <logger name="com.zaxxer.hikari" level="ERROR"/>
  <logger name="dev.detent.engine.VisitingJobStore" level="WARN"/>
  <logger name="io.javalin" level="WARN"/>
  <logger name="liquibase" level="WARN"/>
  <logger name="org.eclipse.jetty" level="WARN"/>
  <logger name="org.quartz" level="WARN"/>

  <root level="INFO">
    <appender-ref ref="terminal"/>
  </root>
</configuration>
