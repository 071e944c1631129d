"""Past a limit, or short of memory, the server says so and goes on."""

from client import INVALID_REQUEST, SERVER, ServerTest
from document import Document
from programs import SQUARE


def nested(depth):
    return "module {\n" * depth + "}\n" * depth


class Limits(ServerTest):
    def test_a_message_is_refused_before_its_body_is_sent(self):
        client = self.connect()
        client.write(b"Content-Length: %d\r\n\r\n" % (2**30 + 1))
        error = client.response(None)["error"]
        self.assertEqual(error["code"], INVALID_REQUEST)
        self.assertIn("limit of 1024 MiB", error["message"])

    def test_nesting(self):
        client = self.connect()
        self.assertEqual(Document(client, nested(999), "untitled:deep").diagnostics(), [])
        document = Document(client, nested(30_000))
        self.assertIn("more than 1000 deep", document.await_codes("limit")[0]["message"])
        self.assertIn(
            "more than 1000 deep", client.error("mlird/preview", document.params(transform="fold"))["message"]
        )

    def test_a_text_that_does_not_fit_in_memory_leaves_the_others_served(self):
        client = self.launch("sh", "-c", 'ulimit -d 40000; exec "$0"', SERVER)
        client.initialize()
        Document(client, " " * (40 << 20))
        self.assertIn("not enough memory", client.take_call("window/showMessage")["params"]["message"])
        Document(client, SQUARE.replace("mulf", "muli"), "untitled:small").await_codes("verify")
