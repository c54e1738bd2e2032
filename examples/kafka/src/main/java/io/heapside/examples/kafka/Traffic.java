package io.heapside.examples.kafka;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.toMap;

import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ExecutionException;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.NewTopic;
import org.apache.kafka.clients.admin.OffsetSpec;
import org.apache.kafka.clients.admin.TopicDescription;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.Producer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.serialization.StringSerializer;

/**
 * Talks to the broker that its argument names, through Kafka's own clients. It reads one command
 * from each line of standard input, and prints {@code done} after each.
 *
 * <ul>
 *   <li>{@code create TOPIC PARTITIONS}
 *   <li>{@code send TOPIC RECORDS}
 *   <li>{@code offsets} prints each partition's topic, number and end offset, with commas between
 * </ul>
 */
public record Traffic(Admin admin, Producer<String, String> producer) {
  public static void main(String[] args)
      throws IOException, ExecutionException, InterruptedException {
    Map<String, Object> config = Map.of("bootstrap.servers", args[0]);
    try (Admin admin = Admin.create(config);
        Producer<String, String> producer =
            new KafkaProducer<>(config, new StringSerializer(), new StringSerializer())) {
      Traffic traffic = new Traffic(admin, producer);
      BufferedReader in = new BufferedReader(new InputStreamReader(System.in, UTF_8));
      for (String line = in.readLine(); line != null; line = in.readLine()) {
        String[] words = line.split(" ", -1);
        switch (words[0]) {
          case "create" -> traffic.create(words[1], Integer.parseInt(words[2]));
          case "send" -> traffic.send(words[1], Integer.parseInt(words[2]));
          case "offsets" -> traffic.printOffsets();
          default -> throw new IllegalArgumentException("Not create, send or offsets: " + line);
        }
        System.out.println("done");
      }
    }
  }

  private void create(String topic, int partitions)
      throws ExecutionException, InterruptedException {
    admin.createTopics(List.of(new NewTopic(topic, partitions, (short) 1))).all().get();
  }

  private void send(String topic, int records) throws ExecutionException, InterruptedException {
    for (int i = 0; i < records; i++) {
      producer.send(new ProducerRecord<>(topic, "key-" + i, "value-" + i)).get();
    }
  }

  private void printOffsets() throws ExecutionException, InterruptedException {
    Map<String, TopicDescription> topics =
        admin.describeTopics(admin.listTopics().names().get()).allTopicNames().get();
    Map<TopicPartition, OffsetSpec> latest =
        topics.values().stream()
            .flatMap(
                topic ->
                    topic.partitions().stream()
                        .map(partition -> new TopicPartition(topic.name(), partition.partition())))
            .collect(toMap(partition -> partition, partition -> OffsetSpec.latest()));
    admin
        .listOffsets(latest)
        .all()
        .get()
        .forEach(
            (partition, end) ->
                System.out.printf(
                    "%s,%d,%d%n", partition.topic(), partition.partition(), end.offset()));
  }
}
