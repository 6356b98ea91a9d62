/* relay PORT BITS_A_SECOND ROUND_TRIP: joins its standard streams to a port on loopback, as a slow
 * link with an endless queue in front of it would. It is meant as ssh's ProxyCommand. */
#include "base/clock.h"
#include "base/text.h"

#include <arpa/inet.h>
#include <math.h>
#include <netinet/tcp.h>
#include <poll.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

/* TCP and IP put 52 bytes on each packet of a link whose limit is 1,500. */
enum { PACKET_PAYLOAD = 1448, PACKET_OVERHEAD = 52 };

struct packet {
    struct packet *next;
    double arrival;
    ssize_t size; /* 0 or less for the end of the stream */
    char bytes[PACKET_PAYLOAD];
};

/* One direction of the link. */
struct channel {
    int from, to;
    double byte_rate, delay;
    double free_time;
    struct packet *first, *last;
};

static bool take_packet(struct channel *channel)
{
    struct packet *packet = calloc(1, sizeof *packet);
    if (!packet)
        return false;
    packet->size = read(channel->from, packet->bytes, sizeof packet->bytes);
    if (packet->size <= 0)
        channel->from = -1;
    channel->free_time = fmax(channel->free_time, clock_now()) +
                         (double)(packet->size + PACKET_OVERHEAD) / channel->byte_rate;
    packet->arrival = channel->free_time + channel->delay;
    *(channel->first ? &channel->last->next : &channel->first) = packet;
    channel->last = packet;
    return true;
}

static void drop_packet(struct channel *channel)
{
    struct packet *packet = channel->first;
    channel->first = packet->next;
    free(packet);
}

/* Returns false once the stream has ended. */
static bool deliver_packets(struct channel *channel)
{
    for (; channel->first && channel->first->arrival <= clock_now(); drop_packet(channel)) {
        const struct packet *packet = channel->first;
        if (packet->size <= 0 || write(channel->to, packet->bytes, (size_t)packet->size) < 0)
            return false;
    }
    return true;
}

static bool relay_once(struct channel channels[2])
{
    struct pollfd watched[2];
    double deadline = INFINITY;
    for (int i = 0; i < 2; i++) {
        watched[i] = (struct pollfd){.fd = channels[i].from, .events = POLLIN};
        if (channels[i].first)
            deadline = fmin(deadline, channels[i].first->arrival);
    }
    poll(watched, 2, clock_timeout(deadline));
    for (int i = 0; i < 2; i++)
        if ((watched[i].revents && !take_packet(&channels[i])) || !deliver_packets(&channels[i]))
            return false;
    return true;
}

static int connect_to_loopback(uint16_t port)
{
    struct sockaddr_in address = {
        .sin_family = AF_INET, .sin_port = htons(port), .sin_addr.s_addr = htonl(INADDR_LOOPBACK)};
    int fd = socket(AF_INET, SOCK_STREAM, 0);
    if (fd < 0 || connect(fd, (struct sockaddr *)&address, sizeof address) != 0)
        return -1;
    setsockopt(fd, IPPROTO_TCP, TCP_NODELAY, &(int){1}, sizeof(int));
    return fd;
}

int main(int count, char **arguments)
{
    struct error error;
    uint64_t port;
    double bit_rate, round_trip;
    if (count != 4 || !text_to_count(arguments[1], UINT16_MAX, &port, &error) ||
        !text_to_number(arguments[2], &bit_rate, &error) ||
        !text_to_number(arguments[3], &round_trip, &error)) {
        fputs("usage: relay PORT BITS_A_SECOND ROUND_TRIP\n", stderr);
        return 2;
    }
    int server = connect_to_loopback((uint16_t)port);
    if (server < 0) {
        perror("relay");
        return 1;
    }
    struct channel channels[2] = {{STDIN_FILENO, server, bit_rate / 8, round_trip / 2},
                                  {server, STDOUT_FILENO, bit_rate / 8, round_trip / 2}};
    while (relay_once(channels))
        continue;
    for (int i = 0; i < 2; i++)
        while (channels[i].first)
            drop_packet(&channels[i]);
    return 0;
}
